<EQ2Emulator>
  <!-- Small definitions with the emulator's struct names. No real client reads these. -->
  <Struct Name="LoginByNumRequest" ClientVersion="1">
    <Data ElementName="account" Type="int32"/><Data ElementName="version" Type="int16"/>
  </Struct>
  <Struct Name="LoginByNumRequest" ClientVersion="562">
    <Data ElementName="account" Type="int32"/><Data ElementName="extra" Type="int32"/><Data ElementName="version" Type="int16"/>
  </Struct>
  <Struct Name="LoginByNumRequest" ClientVersion="1208">
    <Data ElementName="account" Type="int32"/><Data ElementName="extra" Type="int16" Size="3"/><Data ElementName="version" Type="int16"/>
  </Struct>
  <Struct Name="CharSelectProfile" ClientVersion="1"><Data ElementName="name" Type="EQ2_8Bit_String"/></Struct>
  <Struct Name="WS_Wave" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_WaveCmd"><Data ElementName="id" Type="int8"/></Struct>
  <Struct Name="WS_PlayerPosUpdate" ClientVersion="1"><Data ElementName="x" Type="float"/><Data ElementName="rest" Type="int32" Size="37"/></Struct>

  <Struct Name="WS_SpawnStruct_Header" ClientVersion="1"><Data ElementName="index" Type="int16" OversizedValue="255"/></Struct>
  <Struct Name="Substruct_SpawnPositionStruct" ClientVersion="1">
    <Data ElementName="x" Type="int8"/><Data ElementName="y" Type="int8"/><Data ElementName="rest" Type="int8" Size="8"/>
  </Struct>
  <Struct Name="Substruct_SpawnVisualizationInfoStruct" ClientVersion="1"><Data ElementName="hidden" Type="int8"/></Struct>
  <Struct Name="Substruct_SpawnInfoStruct" ClientVersion="1"><Data ElementName="hp" Type="int8"/><Data ElementName="rest" Type="int8" Size="199"/></Struct>
  <Struct Name="WS_SpawnStruct_Footer" ClientVersion="1"><Data ElementName="name" Type="EQ2_8Bit_String"/></Struct>
  <Struct Name="WS_SpawnStruct_Footer" ClientVersion="882">
    <Data ElementName="name" Type="EQ2_8Bit_String"/><Data ElementName="is_player" Type="int8"/>
  </Struct>
  <Struct Name="WS_WidgetSpawnStruct_Footer" ClientVersion="1"><Data ElementName="widget_id" Type="int32"/></Struct>
  <Struct Name="WS_DestroyGhostCmd" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqDestroyGhostCmd">
    <Data ElementName="spawn_index" Type="int16" OversizedValue="255"/>
  </Struct>

  <Struct Name="WS_CharacterSheet" ClientVersion="1" OpcodeName="OP_UpdateCharacterSheetMsg">
    <Data ElementName="level" Type="int8"/><Data ElementName="rest" Type="int8" Size="9"/>
  </Struct>
  <Struct Name="WS_CharacterSheet" ClientVersion="60114" OpcodeName="OP_UpdateCharacterSheetMsg">
    <Data ElementName="level" Type="int16"/><Data ElementName="rest" Type="int8" Size="9"/>
  </Struct>
  <Struct Name="WS_CharacterPet" ClientVersion="1" OpcodeName="OP_CharacterPet"><Data ElementName="level" Type="int8"/></Struct>
  <Struct Name="WS_UpdateInventory" ClientVersion="1" OpcodeName="OP_UpdateInventoryMsg">
    <Data ElementName="item_count" Type="int16"/><Data ElementName="packed_size" Type="int32"/>
    <Data ElementName="rows" Type="Array" ArraySizeVariable="item_count"><Data ElementName="id" Type="int16"/></Data>
    <Data ElementName="equip_flag" Type="int8"/>
  </Struct>

  <Struct Name="WS_ExamineInfoHeader" ClientVersion="1">
    <Data ElementName="show_name" Type="int8"/><Data ElementName="unused" Type="int16"/><Data ElementName="packettype" Type="int32"/>
  </Struct>
  <Struct Name="WS_ExamineInfoHeader" ClientVersion="562">
    <Data ElementName="show_name" Type="int8"/><Data ElementName="unused" Type="int8" Size="5"/>
    <Data ElementName="packettype" Type="int16"/><Data ElementName="packetsubtype" Type="int8"/>
  </Struct>
  <Struct Name="Info" ClientVersion="1"><Data ElementName="unique_id" Type="int32"/></Struct>
  <Struct Name="Substruct_ItemDescription" ClientVersion="1">
    <Data ElementName="info_header" Substruct="WS_ExamineInfoHeader"/><Data ElementName="info" Substruct="Info"/><Data ElementName="item_type" Type="int8"/>
  </Struct>
  <Struct Name="WS_ItemSkill" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqExamineInfoCmd">
    <Data ElementName="header" Substruct="Substruct_ItemDescription"/><Data ElementName="spell" Type="int32"/><Data ElementName="name" Type="EQ2_8Bit_String"/>
  </Struct>
  <Struct Name="Substruct_ItemDescription" ClientVersion="373">
    <Data ElementName="info_header" Substruct="WS_ExamineInfoHeader"/><Data ElementName="info" Substruct="Info"/>
    <Data ElementName="tier" Type="int8"/><Data ElementName="item_type" Type="int8"/>
  </Struct>
  <Struct Name="WS_ItemGeneric" ClientVersion="373" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqExamineInfoCmd">
    <Data ElementName="header" Substruct="Substruct_ItemDescription"/><Data ElementName="name" Type="EQ2_8Bit_String"/>
  </Struct>
  <Struct Name="Substruct_ItemDescription" ClientVersion="562">
    <Data ElementName="info_header" Substruct="WS_ExamineInfoHeader"/><Data ElementName="info" Substruct="Info"/><Data ElementName="item_type" Type="int8"/>
  </Struct>
  <Struct Name="WS_ItemGeneric" ClientVersion="562" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqExamineInfoCmd">
    <Data ElementName="header" Substruct="Substruct_ItemDescription"/><Data ElementName="name" Type="EQ2_8Bit_String"/>
  </Struct>
  <Struct Name="WS_ItemWeapon" ClientVersion="562" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqExamineInfoCmd">
    <Data ElementName="header" Substruct="Substruct_ItemDescription"/><Data ElementName="damage" Type="int16"/><Data ElementName="name" Type="EQ2_8Bit_String"/>
  </Struct>
  <Struct Name="WS_ItemBag" ClientVersion="562" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqExamineInfoCmd">
    <Data ElementName="header" Substruct="Substruct_ItemDescription"/><Data ElementName="slots" Type="int8"/>
  </Struct>
  <Struct Name="WS_LootItemGeneric" ClientVersion="562">
    <Data ElementName="info_header" Substruct="WS_ExamineInfoHeader"/><Data ElementName="name" Type="EQ2_8Bit_String"/>
  </Struct>
  <Struct Name="WS_ExamineSpellInfo" ClientVersion="562" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqExamineInfoCmd">
    <Data ElementName="info_header" Substruct="WS_ExamineInfoHeader"/><Data ElementName="id" Type="int8"/>
  </Struct>
  <Struct Name="WS_ExamineAASpellInfo" ClientVersion="562" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqExamineInfoCmd">
    <Data ElementName="info_header" Substruct="WS_ExamineInfoHeader"/><Data ElementName="rank" Type="int16"/>
  </Struct>

  <Struct Name="WS_UpdateLoot" ClientVersion="562" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_EqUpdateLootCmd">
    <Data ElementName="loot_count" Type="int16"/>
  </Struct>
  <Struct Name="WS_GetMailHeader" ClientVersion="1" OpcodeName="OP_MailGetHeadersReplyMsg">
    <Data ElementName="count" Type="int16"/>
    <Data ElementName="mails" Type="Array" ArraySizeVariable="count">
      <Data ElementName="subject" Type="EQ2_8Bit_String"/>
      <Data ElementName="item" Type="EQ2_Item"/>
      <Data ElementName="end_tagx" Type="int16" IfVariableNotSet="item_%i"/>
      <Data ElementName="end_tag2" Type="int16" IfVariableNotSet="item_%i"/>
      <Data ElementName="end_tag3" Type="int8" IfVariableNotSet="item_%i"/>
    </Data>
    <Data ElementName="postage" Type="int8"/>
  </Struct>
</EQ2Emulator>
