<EQ2Emulator>
  <!-- The struct names are the emulator's, by which package wire finds them. The fields are made
       up and far fewer than the real ones, so no real client reads these. -->

  <Struct Name="LS_LoginRequest" ClientVersion="1" OpcodeName="OP_LoginRequestMsg">
    <Data ElementName="username" Type="EQ2_16Bit_String"/>
    <Data ElementName="version" Type="int16"/>
  </Struct>
  <Struct Name="LS_LoginRequest" ClientVersion="562" OpcodeName="OP_LoginRequestMsg">
    <Data ElementName="username" Type="EQ2_16Bit_String"/>
    <Data ElementName="locale" Type="int16"/>
    <Data ElementName="version" Type="int32"/>
  </Struct>
  <Struct Name="LS_LoginReplyMsg" ClientVersion="1" OpcodeName="OP_LoginReplyMsg">
    <Data ElementName="login_response" Type="int8"/>
    <Data ElementName="account_id" Type="int32"/>
  </Struct>
  <Struct Name="CharSelectProfile" ClientVersion="1">
    <Data ElementName="name" Type="EQ2_16Bit_String"/>
    <Data ElementName="level" Type="int32"/>
  </Struct>
  <Struct Name="CreateCharacter" ClientVersion="1" OpcodeName="OP_CreateCharacterRequestMsg">
    <Data ElementName="skin_color" Type="float" Size="3"/>
  </Struct>
  <Struct Name="CreateCharacter" ClientVersion="562" OpcodeName="OP_CreateCharacterRequestMsg">
    <Data ElementName="skin_color" Type="EQ2_Color"/>
  </Struct>

  <!-- A ghost has no struct for the whole. The three in the middle must have fixed sizes. -->
  <Struct Name="WS_SpawnStruct_Header" ClientVersion="1">
    <Data ElementName="index" Type="int16" OversizedValue="255"/>
  </Struct>
  <Struct Name="Substruct_SpawnPositionStruct" ClientVersion="1">
    <Data ElementName="pos_x" Type="float"/>
    <Data ElementName="pos_z" Type="float"/>
  </Struct>
  <Struct Name="Substruct_SpawnPositionStruct" ClientVersion="1096">
    <Data ElementName="pos_x" Type="float"/>
    <Data ElementName="pos_z" Type="float"/>
    <Data ElementName="pos_x_velocity" Type="sint16"/>
  </Struct>
  <Struct Name="Substruct_SpawnVisualizationInfoStruct" ClientVersion="1">
    <Data ElementName="arrow_color" Type="int8"/>
  </Struct>
  <Struct Name="Substruct_SpawnInfoStruct" ClientVersion="1">
    <Data ElementName="level" Type="int8"/>
    <Data ElementName="effects" Type="int32" Size="30"/>
  </Struct>
  <Struct Name="WS_SpawnStruct_Footer" ClientVersion="1">
    <Data ElementName="name" Type="EQ2_16Bit_String"/>
    <Data ElementName="is_player" Type="int8"/>
  </Struct>
  <Struct Name="WS_DestroyGhostCmd" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqDestroyGhostCmd">
    <Data ElementName="spawn_index" Type="int16" OversizedValue="255"/>
  </Struct>
</EQ2Emulator>
