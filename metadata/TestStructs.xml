<EQ2Emulator>
  <!-- Small structs for the examples and the manual. No game client speaks them. -->

  <Struct Name="LS_LoginReply" ClientVersion="1096" OpcodeName="LS_LoginReply">
    <Data ElementName="session_id" Type="int32" />
    <Data ElementName="server_name" Type="EQ2_16BitString" />
    <Data ElementName="player_level" Type="int8" />
  </Struct>

  <!-- A later version of the same packet, with an array. -->
  <Struct Name="LS_LoginReply" ClientVersion="1193" OpcodeName="LS_LoginReply">
    <Data ElementName="session_id" Type="int32" />
    <Data ElementName="server_name" Type="EQ2_16BitString" />
    <Data ElementName="player_level" Type="int8" />
    <Data ElementName="item_count" Type="int8" />
    <Data ElementName="items" Type="Array" ArraySize="item_count">
      <Data ElementName="item_id" Type="int32" />
    </Data>
  </Struct>

  <Struct Name="ItemList" ClientVersion="1">
    <Data ElementName="item_count" Type="int8" />
    <Data ElementName="items" Type="Array" ArraySize="item_count">
      <Data ElementName="item_id" Type="int32" />
      <Data ElementName="item_name" Type="EQ2_16BitString" />
      <Data ElementName="quantity" Type="int16" />
    </Data>
  </Struct>

  <!-- A conditional field. -->
  <Struct Name="GuildInfo" ClientVersion="1">
    <Data ElementName="has_guild" Type="int8" />
    <Data ElementName="guild_name" Type="EQ2_16BitString" IfSet="has_guild" />
  </Struct>

  <!-- A field that is present when the packet has a flag. -->
  <Struct Name="PlayerStats" ClientVersion="1">
    <Data ElementName="health" Type="int32" />
    <Data ElementName="crit_chance" Type="float" IfFlagSet="has_advanced_stats" />
  </Struct>

  <!-- One byte below 255; otherwise the marker and two bytes. -->
  <Struct Name="OversizedValue" ClientVersion="1">
    <Data ElementName="value" Type="int16" Size="255" OversizedByte="0xFF" />
  </Struct>

  <Struct Name="Position_Struct" ClientVersion="1">
    <Data ElementName="x" Type="float" />
    <Data ElementName="y" Type="float" />
    <Data ElementName="z" Type="float" />
  </Struct>

  <!-- A substruct. The Type beside it means nothing. -->
  <Struct Name="PlayerUpdate" ClientVersion="1">
    <Data ElementName="player_id" Type="int32" />
    <Data ElementName="player_position" Type="int8" Substruct="Position_Struct" />
  </Struct>
</EQ2Emulator>
