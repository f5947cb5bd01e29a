<EQ2Emulator>
  <!-- Made up for this example, in the emulator's spelling. No real client reads these. -->

  <!-- Never sent by itself: it travels as a packed delta in WS_SpawnUpdate. -->
  <Struct Name="SpawnState" ClientVersion="1">
    <Data ElementName="x" Type="float"/>
    <Data ElementName="y" Type="float"/>
    <Data ElementName="health" Type="int8"/>
    <Data ElementName="effects" Type="int32" Size="16"/>
  </Struct>
  <Struct Name="SpawnState" ClientVersion="1096">
    <Data ElementName="x" Type="float"/>
    <Data ElementName="y" Type="float"/>
    <Data ElementName="heading" Type="sint16"/>
    <Data ElementName="health" Type="int32"/>
    <Data ElementName="effects" Type="int32" Size="32"/>
  </Struct>

  <Struct Name="WS_SpawnUpdate" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqUpdateGhostCmd">
    <Data ElementName="spawn" Type="int16" OversizedValue="255" OversizedByte="255"/>
    <Data ElementName="delta" Type="bytes"/>
  </Struct>

  <Struct Name="Item" ClientVersion="1">
    <Data ElementName="id" Type="int32"/>
    <Data ElementName="name" Type="EQ2_8Bit_String"/>
  </Struct>
  <Struct Name="WS_ExamineItem" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqExamineInfoCmd">
    <Data ElementName="window" Type="int16"/>
    <Data ElementName="item" Substruct="Item"/>
  </Struct>
  <Struct Name="WS_Loot" ClientVersion="1" OpcodeName="OP_LootMsg">
    <Data ElementName="coins" Type="int32"/>
    <Data ElementName="item" Type="EQ2_Item"/>
  </Struct>
</EQ2Emulator>
