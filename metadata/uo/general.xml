<Protocol Name="uo">
  <!-- Opcode 0xBF, whose first field chooses among many packets. -->

  <!-- Takes every subcommand that has no struct of its own. -->
  <Struct Name="GeneralInformation" Opcode="0xBF" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="data" Type="bytes"/>
  </Struct>

  <Struct Name="PartyRequest" Opcode="0xBF" Subcommand="0x06" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="command" Type="u8" Enum="PartyCommand"/>
    <Data ElementName="serial" Type="u32" If="command in 1, 2, 3, 8, 9"/>
    <Data ElementName="text" Type="text" Encoding="utf-16be" Terminated="true" If="command in 3, 4"/>
    <Data ElementName="can_loot" Type="u8" If="command == 6"/>
  </Struct>

  <Struct Name="PartyUpdate" Opcode="0xBF" Subcommand="0x06" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="command" Type="u8" Enum="PartyEvent"/>
    <Data ElementName="member_count" Type="u8" If="command in 1, 2"/>
    <Data ElementName="removed_serial" Type="u32" If="command == 2"/>
    <Data ElementName="members" Type="array" ArraySize="member_count" If="command in 1, 2">
      <Data ElementName="serial" Type="u32"/>
    </Data>
    <Data ElementName="serial" Type="u32" If="command in 3, 4, 7"/>
    <Data ElementName="text" Type="text" Encoding="utf-16be" Terminated="true" If="command in 3, 4"/>
  </Struct>

  <Struct Name="SetMap" Opcode="0xBF" Subcommand="0x08" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="map_id" Type="u8" Enum="Map"/>
  </Struct>

  <Struct Name="RequestPopupMenu" Opcode="0xBF" Subcommand="0x13" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="serial" Type="u32"/>
  </Struct>

  <Struct Name="DisplayPopupMenu" Opcode="0xBF" Subcommand="0x14" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="format" Type="u16"/> <!-- 1, or 2 from client 6.0.0.0 -->
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="entry_count" Type="u8"/>
    <Data ElementName="entries" Type="array" ArraySize="entry_count">
      <Data ElementName="cliloc" Type="u32" If="format == 2"/>
      <Data ElementName="index" Type="u16"/>
      <Data ElementName="cliloc_offset" Type="u16" If="format == 1"/> <!-- from cliloc 3000000 -->
      <Data ElementName="flags" Type="u16" Enum="PopupFlags"/>
      <Data ElementName="hue" Type="u16" If="format == 1 and flags has 0x20"/>
    </Data>
  </Struct>

  <Struct Name="PopupEntrySelection" Opcode="0xBF" Subcommand="0x15" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="index" Type="u16"/>
  </Struct>

  <Struct Name="StatLockChange" Opcode="0xBF" Subcommand="0x1A" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="stat" Type="u8" Enum="Stat"/>
    <Data ElementName="lock" Type="u8" Enum="Lock"/>
  </Struct>

  <Struct Name="UseTargetedItem" Opcode="0xBF" Subcommand="0x2C" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="item_serial" Type="u32"/>
    <Data ElementName="target_serial" Type="u32"/>
  </Struct>

  <Struct Name="CastTargetedSpell" Opcode="0xBF" Subcommand="0x2D" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="spell_id" Type="u16"/> <!-- counted from 1 -->
    <Data ElementName="target_serial" Type="u32"/>
  </Struct>

  <Struct Name="UseTargetedSkill" Opcode="0xBF" Subcommand="0x2E" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="skill_id" Type="u16" Enum="Skill"/>
    <Data ElementName="target_serial" Type="u32"/>
  </Struct>
</Protocol>
