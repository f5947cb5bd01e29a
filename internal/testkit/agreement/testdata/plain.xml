<EQ2Emulator>
  <!-- Plain constructs, and changes between versions, that the other sets lack. -->

  <Struct Name="Point" ClientVersion="1">
    <Data ElementName="x" Type="i16" Default="-3"/>
    <Data ElementName="has_label" Type="bool"/>
    <Data ElementName="label" Type="text" Prefix="u8" IfSet="has_label"/>
    <Data ElementName="n" Type="u8"/>
    <Data ElementName="marks" Type="array" ArraySize="n">
      <Data ElementName="mark" Type="u8"/>
    </Data>
  </Struct>
  <Struct Name="Substructs" ClientVersion="1">
    <Data ElementName="ends" Substruct="Point" Size="2"/>
    <Data ElementName="middle" Substruct="Point" IfSet="ends.has_label"/>
    <Data ElementName="n" Type="u8"/>
    <Data ElementName="rows" Type="array" ArraySize="n">
      <Data ElementName="at" Substruct="Point" Size="2"/>
    </Data>
  </Struct>

  <Struct Name="SharedCount" ClientVersion="1">
    <Data ElementName="n" Type="u8"/>
    <Data ElementName="kind" Type="u8"/>
    <Data ElementName="a" Type="array" ArraySize="n" If="kind == 1">
      <Data ElementName="v" Type="u16"/>
    </Data>
    <Data ElementName="b" Type="array" ArraySize="n" If="kind != 0">
      <Data ElementName="v" Type="EQ2_8BitString"/>
    </Data>
  </Struct>
  <Struct Name="OuterCount" ClientVersion="1">
    <Data ElementName="width" Type="u8"/>
    <Data ElementName="height" Type="i16" ByteOrder="big"/>
    <Data ElementName="rows" Type="array" ArraySize="height">
      <Data ElementName="cells" Type="array" ArraySize="width">
        <Data ElementName="v" Type="u8"/>
      </Data>
    </Data>
  </Struct>
  <Struct Name="Deep" ClientVersion="1">
    <Data ElementName="wide" Type="bool"/>
    <Data ElementName="n" Type="u8"/>
    <Data ElementName="a" Type="array" ArraySize="n">
      <Data ElementName="b" Type="array" ArraySize="2">
        <Data ElementName="n" Type="u8" Default="1"/>
        <Data ElementName="c" Type="array" ArraySize="n">
          <Data ElementName="d" Type="array" ArraySize="1">
            <Data ElementName="e" Type="array" ArraySize="1">
              <Data ElementName="v" Type="u8" IfNotSet="wide"/>
              <Data ElementName="v" Type="i32" IfSet="wide"/>
              <Data ElementName="rare" Type="color" If="flag(rare)"/>
            </Data>
          </Data>
        </Data>
      </Data>
    </Data>
  </Struct>

  <Struct Name="Blocks" ClientVersion="1" ByteOrder="big">
    <Data ElementName="magic" Type="u16" Value="0xCAFE"/>
    <Data ElementName="on" Type="bool" Bits="1"/>
    <Data ElementName="delta" Type="i16" Bits="11"/>
    <Data Type="align"/>
    <Data ElementName="gear" Type="equipment" Size="2"/>
    <Data ElementName="tags" Type="text" Length="5" Size="2"/>
    <Data ElementName="key" Type="bytes" Length="4"/>
    <Data ElementName="amount" Type="i16" Size="127" OversizedByte="0x7F"/>
    <Data Type="group" Prefix="u16" IfSet="on">
      <Data ElementName="rows" Type="array" Until="end">
        <Data ElementName="text" Type="text" Encoding="utf-16le" Terminated="true"/>
      </Data>
    </Data>
    <Data Type="zlib" Prefix="u32">
      <Data ElementName="ratio" Type="f64" Default="0.5"/>
      <Data ElementName="rest" Type="bytes"/>
    </Data>
  </Struct>

  <Struct Name="OptionalNumbers" ClientVersion="1">
    <Data ElementName="id" Type="u8"/>
    <Data ElementName="pair" Type="u16" Size="2" If="remaining"/>
  </Struct>
  <Struct Name="OptionalNumbers" ClientVersion="2">
    <Data ElementName="id" Type="u8"/>
    <Data ElementName="pair" Type="u32" Size="3" If="remaining"/>
  </Struct>
  <Struct Name="OptionalName" ClientVersion="1">
    <Data ElementName="name" Type="char" Size="6" If="remaining"/>
  </Struct>
  <Struct Name="OptionalRows" ClientVersion="1">
    <Data ElementName="id" Type="u8"/>
    <Data ElementName="rows" Type="array" ArraySize="2" If="remaining">
      <Data ElementName="v" Type="u8"/>
    </Data>
  </Struct>

  <Struct Name="Changing" ClientVersion="1">
    <Data ElementName="skin" Type="f32" Size="3"/>
    <Data ElementName="level" Type="u8"/>
    <Data ElementName="id" Type="u64"/>
    <Data ElementName="name" Type="char" Size="8"/>
    <Data ElementName="slots" Type="u16" Size="4"/>
    <Data ElementName="part" Type="u8"/>
    <Data ElementName="ready" Type="bool"/>
  </Struct>
  <Struct Name="Changing" ClientVersion="2">
    <Data ElementName="skin" Type="color"/>
    <Data ElementName="level" Type="i8"/>
    <Data ElementName="id" Type="i32"/>
    <Data ElementName="name" Type="EQ2_8BitString"/>
    <Data ElementName="slots" Type="u32"/>
    <Data ElementName="part" Substruct="Point"/>
    <Data ElementName="ready" Type="u16"/>
  </Struct>
  <Struct Name="Changing" ClientVersion="3">
    <Data ElementName="skin" Type="f64" Size="2"/>
    <Data ElementName="part" Type="array" ArraySize="2">
      <Data ElementName="v" Type="u8"/>
    </Data>
    <Data ElementName="odd, name" Type="u8" If="client >= 5"/>
  </Struct>
</EQ2Emulator>
