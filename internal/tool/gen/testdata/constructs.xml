<Protocol Name="constructs" ByteOrder="big" States="login, play">
  <Header>
    <Length Type="varint"/>
    <Data ElementName="sequence" Type="u8"/>
    <Opcode Type="varint"/>
  </Header>

  <!-- What an entry holds. -->
  <Enum Name="Kind">
    <Value Name="byte" Is="0"/> <!-- It has a sign. -->
    <Value Name="text" Is="1"/>
    <Value Name="item" Is="2"/>
    <Value Name="nothing" Is="-1"/>
  </Enum>
  <Flags Name="Heading">
    <Value Name="north" Is="0" Mask="3"/>
    <Value Name="east" Is="1" Mask="3"/>
    <Value Name="all" Is="0xFFFFFFFFFFFFFFFF"/>
  </Flags>
  <!-- These names are those of a constructor, an opcode and a row. -->
  <Enum Name="New"><Value Name="item" Is="1"/></Enum>
  <Enum Name="Op"><Value Name="move" Is="1"/></Enum>
  <Enum Name="Lists"><Value Name="table" Is="1"/></Enum>

  <Struct Name="Point">
    <Data ElementName="x" Type="i24" Default="-3"/>
  </Struct>
  <!-- A stack of things in a slot. This comment is long enough to need a second line in Go, where
       it follows the sentence that the generator writes. -->
  <Struct Name="Item">
    <Data ElementName="id" Type="varint" Default="4"/> <!-- From the registry. -->
    <Data ElementName="at" Substruct="Point"/>
    <Data ElementName="pair" Type="array" ArraySize="2"><Data Type="u8"/></Data>
    <Data ElementName="label" Type="text" Prefix="u8" Presence="bool"/>
    <Data ElementName="home" Substruct="Point" Presence="bool"/>
    <Data ElementName="tag" Type="bytes" Codec="nbt"/>
  </Struct>

  <Struct Name="Move" Opcode="0x10, 0x20-0x22" State="play" Direction="to_server">
    <Data ElementName="heading" Type="u8" Enum="Heading"/>
    <Data ElementName="guid" Type="u64" Codec="packed"/>
    <Data ElementName="far" Type="zigzaglong"/>
    <Data ElementName="size" Type="u24"/>
    <Data ElementName="name" Type="text" Length="size - 1"/>
    <Data Type="group" Tolerant="true"><Data ElementName="late" Type="uvarint"/></Data>
  </Struct>

  <Struct Name="Lists">
    <Data ElementName="ids" Type="array" Prefix="varint"><Data Type="uvarlong"/></Data>
    <Data ElementName="names" Type="array" Prefix="u8"><Data Type="text" Prefix="u8"/></Data>
    <Data ElementName="slots" Type="array" Prefix="u8"><Data Substruct="Item"/></Data>
    <Data ElementName="corners" Type="array" ArraySize="4"><Data Substruct="Point"/></Data>
    <Data ElementName="grid" Type="array" ArraySize="2">
      <Data Type="array" ArraySize="3"><Data Type="u8" Size="2" Default="9"/></Data>
    </Data>
    <Data ElementName="tables" Type="array" Prefix="u8">
      <Data Type="array" Prefix="u8"><Data ElementName="v" Type="color"/></Data>
    </Data>
    <Data ElementName="kinds" Type="array" Until="0">
      <Data Type="u8" Enum="Kind"/>
    </Data>
  </Struct>

  <Struct Name="Options">
    <Data Type="u32" Marker="0xFFFFFFFD" Announces="extra"/>
    <Data ElementName="marked" Type="u16" Marker="0xABCD"/>
    <Data Type="group" ElementName="extra">
      <Data ElementName="hue" Type="u16"/>
      <Data ElementName="spot" Substruct="Point"/>
    </Data>
    <Data ElementName="ends" Substruct="Point" Size="2" Presence="u8"/>
    <Data ElementName="two" Type="array" ArraySize="2" Presence="bool"><Data Type="u8"/></Data>
  </Struct>

  <Struct Name="Entry">
    <Data ElementName="kind" Type="i8" Enum="Kind"/>
    <Switch On="kind">
      <Case Is="nothing"/>
      <Case Is="byte"><Data ElementName="value" Type="i8"/></Case>
      <Case Is="text"><Data ElementName="value" Type="text" Prefix="u8"/></Case>
      <Case Is="item"><Data ElementName="value" Substruct="Item" Presence="bool"/></Case>
    </Switch>
    <Data ElementName="form" Type="u8"/>
    <Switch On="form">
      <Case Is="0"><Data ElementName="data" Type="i8"/></Case>
      <Case Is="1, 2"><Data ElementName="data" Type="varint"/></Case>
      <Case Is="3"><Data ElementName="data" Substruct="Point"/></Case>
      <Case Is="4"><Data ElementName="data" Type="i64"/></Case>
      <Case Is="5"><Data ElementName="data" Type="array" Prefix="u8"><Data Type="f32"/></Data></Case>
      <Default><Data ElementName="data" Type="bytes"/></Default>
    </Switch>
  </Struct>

  <Struct Name="Entry" ClientVersion="2"><Data ElementName="value" Type="u8"/></Struct>

  <Struct Name="Part"><Data ElementName="a" Type="u8"/></Struct>
  <Struct Name="Part" ClientVersion="2"><Data ElementName="a" Type="u16"/><Data ElementName="b" Type="u8"/></Struct>
  <Struct Name="Changing">
    <Data ElementName="part" Substruct="Part" ByClient="true"/>
    <Data ElementName="at" Substruct="Item"/>
    <Data ElementName="values" Type="array" Prefix="u8"><Data Type="text" Prefix="u8"/></Data>
    <Data ElementName="n" Type="uvarlong"/>
  </Struct>
  <Struct Name="Changing" ClientVersion="3">
    <Data ElementName="at" Substruct="Item" Presence="bool"/>
    <Data ElementName="values" Type="array" Prefix="u8"><Data Type="u8"/></Data>
    <Data ElementName="n" Type="varint"/>
  </Struct>
  <Struct Name="Changing" ClientVersion="4">
    <Data ElementName="at" Substruct="Item" Size="2"/>
    <Data ElementName="values" Type="array" Prefix="u8"><Data Type="i8"/></Data>
  </Struct>
  <Struct Name="Changing" ClientVersion="5">
    <Data ElementName="values" Type="array" Prefix="u8"><Data ElementName="v" Type="u8"/></Data>
  </Struct>
</Protocol>
