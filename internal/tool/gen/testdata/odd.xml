<EQ2Emulator>
  <Struct Name="Point" ClientVersion="1">
    <Data ElementName="x" Type="i16" Default="-3"/>
    <Data ElementName="y" Type="f32" Default="0.1"/>
  </Struct>

  <Struct Name="Names" ClientVersion="1">
    <Data ElementName="hp" Type="u8"/>
    <Data ElementName="HP" Type="u8"/>
    <Data ElementName="unknown" Type="u8"/>
    <Data ElementName="unknown" Type="u16"/>
    <Data ElementName="2nd name" Type="u8"/>
    <Data ElementName="struct_name" Type="u8"/>
    <Data ElementName="a,b" Type="u8"/>
    <Data ElementName="-" Type="u8"/>
    <Data ElementName="'say&quot;`\" Type="u8"/>
  </Struct>
  <Struct Name="names" ClientVersion="1"/>

  <Struct Name="Kinds" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_KindsCmd">
    <Data ElementName="magic" Type="u16" Value="7"/>
    <Data ElementName="on" Type="bool" Default="true"/>
    <Data ElementName="small" Type="u32" Bits="12"/>
    <Data Type="pad" Length="2"/>
    <Data ElementName="either" Type="u8" IfSet="on"/>
    <Data ElementName="either" Type="i8" IfNotSet="on"/>
    <Data ElementName="name" Type="char" Size="8"/>
    <Data ElementName="unknown_chars" Type="char" Size="8"/>
    <Data ElementName="slots" Type="int16" Size="2" DefaultByteValue="255"/>
    <Data ElementName="tags" Type="EQ2_8BitString" Size="2"/>
    <Data ElementName="value" Type="float" Type2="sint32"/>
    <Data ElementName="gear" Type="equipment" If="magic == 7"/>
    <Data ElementName="blob" Type="item"/>
    <Data ElementName="ends" Substruct="Point" Size="2"/>
    <Data ElementName="corners" Type="array" ArraySize="4">
      <Data ElementName="weight" Type="u8" Default="200"/>
    </Data>
    <Data ElementName="dead_array" Type="Array" ArraySizeVariable="nothing">
      <Data ElementName="v" Type="u8"/>
    </Data>
    <Data ElementName="extra" Type="u32" If="remaining"/>
  </Struct>

  <Struct Name="Changing" ClientVersion="10" OpcodeName="OP_ChangeMsg">
    <Data ElementName="dropped" Type="u8"/>
    <Data ElementName="skin" Type="f32" Size="3"/>
    <Data ElementName="level" Type="u8"/>
    <Data ElementName="id" Type="u64"/>
    <Data ElementName="slots" Type="u16" Size="4"/>
  </Struct>
  <Struct Name="Changing" ClientVersion="20" OpcodeName="OP_ChangeMsg">
    <Data ElementName="skin" Type="color"/>
    <Data ElementName="level" Type="i8"/>
    <Data ElementName="id" Type="i32"/>
  </Struct>
  <Struct Name="Changing" ClientVersion="30" OpcodeName="op_changemsg">
    <Data ElementName="slots" Type="u32"/>
    <Data ElementName="skin" Type="f64" Size="2"/>
    <Data ElementName="added" Type="u8" If="client >= 35"/>
  </Struct>

  <!-- Both users see only the older Bag, so they share a type that is not Bag's. -->
  <Struct Name="Bag" ClientVersion="1">
    <Data ElementName="count" Type="u8"/>
    <Data ElementName="entries" Type="array" ArraySize="count">
      <Data ElementName="item_id" Type="u32"/>
    </Data>
  </Struct>
  <Struct Name="Bag" ClientVersion="2">
    <Data ElementName="size" Type="u8"/>
  </Struct>
  <Struct Name="Player" ClientVersion="1">
    <Data ElementName="bag" Substruct="Bag"/>
  </Struct>
  <Struct Name="Merchant" ClientVersion="1">
    <Data ElementName="stock" Substruct="Bag"/>
  </Struct>
</EQ2Emulator>
