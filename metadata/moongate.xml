<Overlay>
  <!-- Moongate v2 on top of uo or uo-full. It gives each of these opcodes one length for every client,
       and no real client agrees with all of them. -->

  <Frame Opcode="0xF1" Length="variable"/>

  <Frame Opcode="0x08" Length="14"/>
  <Struct Name="DropItem" Opcode="0x08" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i8"/>
    <Data ElementName="container_serial" Type="u32"/>
  </Struct>

  <Frame Opcode="0x24" Length="9"/>
  <Struct Name="DrawContainer" Opcode="0x24" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="gump_id" Type="u16"/>
    <Data ElementName="container_type" Type="u16" Default="0x7D"/>
  </Struct>

  <Frame Opcode="0xB9" Length="5"/>
  <Struct Name="SupportFeatures" Opcode="0xB9" Direction="to_client">
    <Data ElementName="flags" Type="u32" Enum="Feature"/>
  </Struct>

  <Frame Opcode="0xF2" Length="13"/>
  <Struct Name="TimeSyncResponse" Opcode="0xF2" Direction="to_client">
    <Data Include="TimeSyncResponseMoongate"/>
  </Struct>

  <Frame Opcode="0xF3" Length="24"/>
  <Struct Name="ObjectInformation" Opcode="0xF3" Direction="to_client">
    <Data ElementName="command" Type="u16" Default="1"/>
    <Data ElementName="data_type" Type="u8" Enum="ObjectType"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="graphic_offset" Type="u8"/>
    <Data ElementName="amount" Type="u16"/>
    <Data ElementName="amount2" Type="u16"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i8"/>
    <Data ElementName="light" Type="u8"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="flags" Type="u8" Enum="ObjectFlags"/>
  </Struct>
</Overlay>
