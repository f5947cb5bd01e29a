<Protocol Name="uo">
  <!-- Houses and boats. -->

  <!-- A target cursor with the outline of a house or boat. A TargetCursor answers it. -->
  <Struct Name="MultiPlacement" Opcode="0x99" Direction="to_client">
    <Data ElementName="target_type" Type="u8" Enum="TargetType"/>
    <Data ElementName="cursor_id" Type="u32"/>
    <Data ElementName="cursor_type" Type="u8" Enum="CursorType"/>
    <Data Type="pad" Length="11"/>
    <Data ElementName="multi_id" Type="u16"/>
    <Data ElementName="x_offset" Type="i16"/>
    <Data ElementName="y_offset" Type="i16"/>
    <Data ElementName="z_offset" Type="i16"/>
    <Data ElementName="hue" Type="u32" If="client >= 7.0.9.0"/>
  </Struct>

  <!-- Whether the player wants to see into public houses, from client 7.0.79.6 on. -->
  <Struct Name="PublicHouseContentRequest" Opcode="0xFB" Direction="to_server">
    <Data ElementName="show" Type="u8"/>
  </Struct>

  <!-- The revision of a custom house. A client that holds another sends a CustomHouseDataRequest. -->
  <Struct Name="HouseRevision" Opcode="0xBF" Subcommand="0x1D" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="revision" Type="u32"/>
  </Struct>

  <!-- Asks for a HouseDesign. -->
  <Struct Name="CustomHouseDataRequest" Opcode="0xBF" Subcommand="0x1E" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="serial" Type="u32"/> <!-- the foundation -->
  </Struct>

  <!-- What a plane of a HouseDesign holds for each tile. A graphic takes 16 bits, and an offset is a signed byte. -->
  <Enum Name="PlaneMode">
    <Value Name="xyz" Is="0"/> <!-- a graphic and three offsets -->
    <Value Name="xy" Is="1"/> <!-- a graphic and two offsets -->
    <Value Name="grid" Is="2"/> <!-- a graphic for each cell, column by column -->
  </Enum>

  <!-- The tiles of a custom house. -->
  <Struct Name="HouseDesign" Opcode="0xD8" Direction="to_client" Length="variable">
    <Data ElementName="compression" Type="u8" Default="3"/>
    <Data ElementName="unknown1" Type="u8"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="revision" Type="u32"/>
    <Data ElementName="tile_count" Type="u16"/> <!-- in all planes; it is not computed -->
    <Data Type="group" Prefix="u16">
      <Data ElementName="plane_count" Type="u8"/>
      <Data ElementName="planes" Type="array" ArraySize="plane_count">
        <Data ElementName="mode" Type="u8" Bits="4" Enum="PlaneMode"/>
        <Data ElementName="index" Type="u8" Bits="4"/> <!-- 0 for the ground, 1 to 4 for floors, and 5 to 8 for walls -->
        <Data ElementName="data" Type="bytes" Codec="zlib12"/> <!-- at most 4095 bytes, both as they are and compressed -->
      </Data>
    </Data>
  </Struct>

  <!-- What a HouseCustomization does. -->
  <Enum Name="Customization">
    <Value Name="begin" Is="4"/>
    <Value Name="end" Is="5"/>
  </Enum>

  <!-- Opens or closes the house editor. -->
  <Struct Name="HouseCustomization" Opcode="0xBF" Subcommand="0x20" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="action" Type="u8" Enum="Customization"/>
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="x" Type="u16" Default="0xFFFF"/>
    <Data ElementName="y" Type="u16" Default="0xFFFF"/>
    <Data ElementName="z" Type="i8" Default="-1"/>
  </Struct>

  <!-- The speed that a player asks of a boat. -->
  <Enum Name="BoatOrder">
    <Value Name="stop" Is="0"/>
    <Value Name="slow" Is="1"/>
    <Value Name="fast" Is="2"/>
  </Enum>

  <!-- Steers a boat with the mouse. -->
  <Struct Name="BoatMoveRequest" Opcode="0xBF" Subcommand="0x33" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="direction" Type="u8" Enum="Direction"/>
    <Data ElementName="direction2" Type="u8" Enum="Direction"/> <!-- equal to direction -->
    <Data ElementName="speed" Type="u8" Enum="BoatOrder"/>
  </Struct>

  <!-- The speed of a moving boat. -->
  <Enum Name="BoatSpeed">
    <Value Name="slow" Is="2"/>
    <Value Name="normal" Is="3"/>
    <Value Name="fast" Is="4"/>
  </Enum>

  <!-- Moves a boat and all on board, from client 7.0.9.0 on. -->
  <Struct Name="BoatMoving" Opcode="0xF6" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="speed" Type="u8" Enum="BoatSpeed"/>
    <Data ElementName="direction" Type="u8" Enum="Direction"/>
    <Data ElementName="facing" Type="u8" Enum="Direction"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i16"/>
    <Data ElementName="object_count" Type="u16"/>
    <Data ElementName="objects" Type="array" ArraySize="object_count">
      <Data ElementName="serial" Type="u32"/>
      <Data ElementName="x" Type="u16"/>
      <Data ElementName="y" Type="u16"/>
      <Data ElementName="z" Type="i16"/>
    </Data>
  </Struct>
</Protocol>
