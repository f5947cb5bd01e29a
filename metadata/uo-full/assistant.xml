<Protocol Name="uo">
  <!-- The extension that free shards use for world maps and assistant programs. -->

  <!-- Asks an assistant program for its version. -->
  <Struct Name="AssistVersionQuery" Opcode="0xBE" Direction="to_client" Length="variable">
    <Data ElementName="unknown1" Type="u32" If="remaining"/> <!-- only ServUO sends it -->
  </Struct>

  <!-- What a ProtocolExtensionRequest asks for. -->
  <Enum Name="AssistantQuery">
    <Value Name="party" Is="0x00"/>
    <Value Name="guild" Is="0x01"/>
    <Value Name="handshake" Is="0xFF"/> <!-- accepts a list of disallowed features -->
  </Enum>

  <!-- Asks where the player's friends are. -->
  <Struct Name="ProtocolExtensionRequest" Opcode="0xF0" Direction="to_server" Length="variable">
    <Data ElementName="command" Type="u8" Enum="AssistantQuery"/>
    <Data ElementName="with_locations" Type="u8" If="command == 0x01"/> <!-- 0 asks for serials only -->
  </Struct>

  <!-- What an AssistantMessage holds. -->
  <Enum Name="AssistantCommand">
    <Value Name="enabled" Is="0x00"/> <!-- the shard has this extension -->
    <Value Name="party" Is="0x01"/>
    <Value Name="guild" Is="0x02"/>
    <Value Name="disallow" Is="0xFE"/>
  </Enum>

  <!-- What a shard can forbid assistant programs to do. -->
  <Flags Name="AssistantFeature">
    <Value Name="weather_filter" Is="0x01"/>
    <Value Name="light_filter" Is="0x02"/>
    <Value Name="smart_last_target" Is="0x04"/>
    <Value Name="last_target_range_check" Is="0x08"/>
    <Value Name="open_doors" Is="0x10"/>
    <Value Name="unequip_to_cast" Is="0x20"/>
    <Value Name="free_hand_for_potions" Is="0x40"/>
    <Value Name="poison_checks" Is="0x80"/>
    <Value Name="looped_macros" Is="0x100"/>
    <Value Name="use_once_agent" Is="0x200"/>
    <Value Name="restock_agent" Is="0x400"/>
    <Value Name="sell_agent" Is="0x800"/>
    <Value Name="buy_agent" Is="0x1000"/>
    <Value Name="potion_hotkeys" Is="0x2000"/>
    <Value Name="random_targets" Is="0x4000"/>
    <Value Name="closest_targets" Is="0x8000"/>
    <Value Name="overhead_health" Is="0x10000"/>
    <Value Name="looting_agent" Is="0x20000"/>
    <Value Name="bone_cutter" Is="0x40000"/>
    <Value Name="scripted_macros" Is="0x80000"/>
    <Value Name="remount" Is="0x100000"/>
    <Value Name="bandage" Is="0x200000"/>
    <Value Name="shared_enemy_targets" Is="0x400000"/>
    <Value Name="season_filter" Is="0x800000"/>
    <Value Name="shared_spell_targets" Is="0x1000000"/>
  </Flags>

  <!-- The members of a party or guild, or the rules for assistant programs. -->
  <Struct Name="AssistantMessage" Opcode="0xF0" Direction="to_client" Length="variable">
    <Data ElementName="command" Type="u8" Enum="AssistantCommand"/>
    <Data ElementName="has_locations" Type="u8" If="command == 2"/>
    <Data ElementName="members" Type="array" Until="0" If="command in 1, 2">
      <Data ElementName="serial" Type="u32"/>
      <Data Type="group" If="command == 1 or command == 2 and has_locations">
        <Data ElementName="x" Type="u16"/>
        <Data ElementName="y" Type="u16"/>
        <Data ElementName="map_id" Type="u8" Enum="Map"/>
      </Data>
      <Data ElementName="hits_percent" Type="u8" If="command == 2 and has_locations"/> <!-- 0 for the dead -->
    </Data>
    <Data ElementName="disallowed_features" Type="u64" Enum="AssistantFeature" If="command == 0xFE"/>
    <Data ElementName="data" Type="bytes" If="not command in 1, 2, 0xFE"/>
  </Struct>
</Protocol>
