<Protocol Name="constructs" ByteOrder="big">
  <Header>
    <Data Type="u8" Value="0xAA"/>
    <Length Type="varint"/>
    <Data ElementName="sequence" Type="u8"/>
    <Opcode Type="varint"/>
  </Header>
  <Enum Name="Pace">
    <Value Name="back" Is="-1"/>
    <Value Name="walk" Is="0"/>
    <Value Name="run" Is="1"/>
  </Enum>
  <Flags Name="Heading">
    <Value Name="north" Is="0" Mask="3"/>
    <Value Name="east" Is="1" Mask="3"/>
    <Value Name="backwards" Is="0x80"/>
  </Flags>
  <Struct Name="Point">
    <Data ElementName="x" Type="u8"/>
    <Data ElementName="y" Type="u8"/>
  </Struct>
  <Struct Name="Numbers" Opcode="1">
    <Data ElementName="small" Type="varint"/>
    <Data ElementName="signed" Type="zigzag"/>
    <Data ElementName="wide" Type="u24"/>
    <Data Type="u8" Value="7"/>
    <Data ElementName="pace" Type="i8" Enum="Pace"/>
    <Data ElementName="heading" Type="u8" Enum="Heading"/>
    <Data ElementName="paces" Type="varint" Size="2" Enum="Pace"/>
  </Struct>
  <Struct Name="Lists" Opcode="2">
    <Data ElementName="ids" Type="array" Prefix="varint"><Data Type="varint"/></Data>
    <Data ElementName="rows" Type="array" Until="last">
      <Data Type="bool" Announces="rows"/>
      <Data ElementName="names" Type="array" Prefix="u8"><Data Type="text" Prefix="u8"/></Data>
    </Data>
    <Data ElementName="points" Type="array" Prefix="u8"><Data Substruct="Point"/></Data>
    <Data ElementName="grid" Type="array" Prefix="u8"><Data Type="array" Prefix="u8"><Data Type="u8" Enum="Heading"/></Data></Data>
  </Struct>
  <Struct Name="Options" Opcode="3">
    <Data Type="bool" Bits="1" Announces="hue"/>
    <Data ElementName="graphic" Type="u16" Bits="15"/>
    <Data ElementName="label" Type="text" Prefix="u8" Presence="bool"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="marked" Type="u16" Marker="0xFFFD"/>
    <Data ElementName="at" Substruct="Point" Presence="bool"/>
    <Data Type="group" Tolerant="true">
      <Data ElementName="first" Type="u8"/>
      <Data ElementName="second" Type="u8" Default="5"/>
    </Data>
  </Struct>
  <Struct Name="Sized" Opcode="4">
    <Data ElementName="size" Type="u8"/>
    <Data ElementName="name" Type="text" Length="size - 1"/>
    <Data Type="group" Prefix="varint"><Data ElementName="inner" Type="varint"/></Data>
    <Data ElementName="tail" Type="text" Terminated="true" Tolerant="true"/>
  </Struct>
  <Struct Name="Choice" Opcode="5">
    <Data ElementName="kind" Type="u8" Enum="Pace"/>
    <Switch On="kind">
      <Case Is="0"><Data ElementName="value" Type="varint"/></Case>
      <Case Is="1"><Data ElementName="value" Type="text" Prefix="u8"/></Case>
      <Case Is="2"><Data ElementName="value" Substruct="Point"/></Case>
      <Case Is="3"><Data ElementName="value" Type="array" Prefix="u8"><Data Type="u8"/></Data></Case>
    </Switch>
    <Data ElementName="after" Type="u8"/>
  </Struct>
  <Struct Name="Several" Opcode="0x10, 0x12-0x14">
    <Data ElementName="x" Type="u8"/>
  </Struct>
  <Struct Name="Coded" Opcode="6">
    <Data ElementName="before" Type="u8"/>
    <Data ElementName="points" Type="u8" Codec="digit"/>
    <Data ElementName="blob" Type="bytes" Codec="doubled"/>
    <Data Type="group" Codec="doubled"><Data ElementName="inner" Type="u16"/></Data>
    <Data ElementName="after" Type="u8"/>
  </Struct>
</Protocol>
