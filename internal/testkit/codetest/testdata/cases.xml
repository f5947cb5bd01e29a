<Cases>
  <!-- Repeated substructs, some of whose copies can share a loop. -->
  <Struct Name="Slot" ClientVersion="1">
    <Data Type="pad" Length="2"/>
    <Data ElementName="id" Type="u16" Default="7"/>
    <Data ElementName="name" Type="char" Size="9"/>
    <Data ElementName="label" Type="text" Length="10" Encoding="latin1"/>
    <Data ElementName="note" Type="text" Prefix="u8" Encoding="utf-16le"/>
    <Data ElementName="marks" Type="u8" Size="6"/>
  </Struct>
  <Struct Name="Shelf" ClientVersion="1">
    <Data ElementName="slots" Substruct="Slot" Size="4"/>
    <Data ElementName="height" Type="u8"/>
  </Struct>
  <Struct Name="Guarded" ClientVersion="1">
    <Data ElementName="kind" Type="u8"/>
    <Data ElementName="extra" Type="u8" If="kind == 1"/>
  </Struct>
  <Struct Name="Store" ClientVersion="1">
    <Data ElementName="shelves" Substruct="Shelf" Size="5"/>
    <Data ElementName="guarded" Substruct="Guarded" Size="4"/>
    <Data ElementName="rooms" Type="array" Prefix="u8">
      <Data ElementName="shelves" Substruct="Shelf" Size="4"/>
    </Data>
    <Data ElementName="lines" Type="EQ2_8Bit_String" Size="6"/>
  </Struct>

  <!-- A count that cannot be written, in the rows of an array that may be absent. -->
  <Struct Name="Hidden" ClientVersion="1">
    <Data ElementName="shown" Type="bool"/>
    <Data ElementName="rows" Type="array" Prefix="u8" If="shown">
      <Data ElementName="last" Type="u8"/>
      <Data ElementName="cells" Type="array" ArraySize="last+1" If="last">
        <Data Type="u8"/>
      </Data>
    </Data>
  </Struct>
</Cases>
