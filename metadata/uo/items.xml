<Protocol Name="uo">
  <!-- Items, containers and books. -->

  <Struct Name="SingleClick" Opcode="0x09" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
  </Struct>

  <Struct Name="DoubleClick" Opcode="0x06" Direction="to_server">
    <Data ElementName="serial" Type="u32"/> <!-- with the bit 0x80000000, it asks for the player's own paperdoll -->
  </Struct>

  <Struct Name="PickUp" Opcode="0x07" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="amount" Type="u16"/>
  </Struct>

  <Struct Name="DropItem" Opcode="0x08" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i8"/>
    <Data ElementName="grid_index" Type="u8" If="client >= 6.0.1.7"/>
    <Data ElementName="container_serial" Type="u32"/> <!-- 0xFFFFFFFF for the ground -->
  </Struct>

  <Struct Name="DropWear" Opcode="0x13" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="layer" Type="u8" Enum="Layer"/>
    <Data ElementName="mobile_serial" Type="u32"/>
  </Struct>

  <Struct Name="DragItem" Opcode="0x23" Direction="to_client">
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="graphic_offset" Type="u8"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="amount" Type="u16"/>
    <Data ElementName="source_serial" Type="u32"/>
    <Data ElementName="source_x" Type="u16"/>
    <Data ElementName="source_y" Type="u16"/>
    <Data ElementName="source_z" Type="i8"/>
    <Data ElementName="target_serial" Type="u32"/>
    <Data ElementName="target_x" Type="u16"/>
    <Data ElementName="target_y" Type="u16"/>
    <Data ElementName="target_z" Type="i8"/>
  </Struct>

  <!-- Clients know this packet from 7.0.0.0 on. -->
  <Struct Name="ObjectInformation" Opcode="0xF3" Direction="to_client">
    <Data ElementName="command" Type="u16" Default="1"/>
    <Data ElementName="data_type" Type="u8" Enum="ObjectType"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="graphic_offset" Type="u8"/>
    <Data ElementName="amount" Type="u16"/>
    <Data ElementName="amount2" Type="u16"/> <!-- equal to amount -->
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i8"/>
    <Data ElementName="light" Type="u8"/> <!-- the shape of its light, 0 to 55 -->
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="flags" Type="u8" Enum="ObjectFlags"/>
    <Data ElementName="unknown1" Type="u16" If="client >= 7.0.9.0"/>
  </Struct>

  <Struct Name="WornItem" Opcode="0x2E" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="graphic_offset" Type="u8"/>
    <Data ElementName="layer" Type="u8" Enum="Layer"/>
    <Data ElementName="mobile_serial" Type="u32"/>
    <Data ElementName="hue" Type="u16"/>
  </Struct>

  <Struct Name="DrawContainer" Opcode="0x24" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="gump_id" Type="u16"/>
    <Data ElementName="container_type" Type="u16" Default="0x7D" If="client >= 7.0.9.0"/>
  </Struct>

  <Struct Name="ContainerContents" Opcode="0x3C" Direction="to_client" Length="variable">
    <Data ElementName="item_count" Type="u16"/>
    <Data ElementName="items" Type="array" ArraySize="item_count">
      <Data ElementName="serial" Type="u32"/>
      <Data ElementName="graphic" Type="u16"/>
      <Data ElementName="graphic_offset" Type="u8"/>
      <Data ElementName="amount" Type="u16"/>
      <Data ElementName="x" Type="u16"/>
      <Data ElementName="y" Type="u16"/>
      <Data ElementName="grid_index" Type="u8" If="client >= 6.0.1.7"/>
      <Data ElementName="container_serial" Type="u32"/>
      <Data ElementName="hue" Type="u16"/>
    </Data>
  </Struct>

  <!-- The cover of a book. ClassicUO leaves out the NUL of both texts, which reads the same. The text
       of a book is UTF-8, but old clients write Windows-1252, so its bytes are kept unchecked. -->
  <Struct Name="BookHeader" Opcode="0xD4" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="flag" Type="u8"/>
    <Data ElementName="writable" Type="u8"/>
    <Data ElementName="page_count" Type="u16"/>
    <Data ElementName="title" Type="text" Encoding="raw" Prefix="u16" Terminated="true"/>
    <Data ElementName="author" Type="text" Encoding="raw" Prefix="u16" Terminated="true"/>
  </Struct>

  <!-- Pages of a book, or a request for them. ClassicUO adds a zero byte when it saves a page, which is left over. -->
  <Struct Name="BookPages" Opcode="0x66" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="page_count" Type="u16"/>
    <Data ElementName="pages" Type="array" ArraySize="page_count">
      <Data ElementName="page_number" Type="u16"/> <!-- counted from 1 -->
      <Data ElementName="line_count" Type="u16"/> <!-- 0xFFFF asks for the page -->
      <Data ElementName="lines" Type="array" ArraySize="line_count" If="line_count != 0xFFFF">
        <Data ElementName="text" Type="text" Encoding="raw" Terminated="true"/>
      </Data>
    </Data>
  </Struct>
</Protocol>
