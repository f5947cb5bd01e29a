<Overlay>
  <!-- Follows moongate.xml on top of uo-full. A struct keeps the parts that it was loaded with, so
       ObjectList is stated again, to nest Moongate's ObjectInformation of 24 bytes. -->

  <Struct Name="ObjectList" Opcode="0xF7" Direction="to_client" Length="variable">
    <Data ElementName="object_count" Type="u16"/>
    <Data ElementName="objects" Type="array" ArraySize="object_count">
      <Data Type="u8" Value="0xF3"/>
      <Data Include="ObjectInformation"/>
    </Data>
  </Struct>
</Overlay>
