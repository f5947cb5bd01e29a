<Protocol Name="uo">
  <!-- The answers to gumps, and menus, pickers and maps. -->

  <!-- The number of the gump of virtues, which a client answers unasked, and its buttons. -->
  <Enum Name="VirtueGump">
    <Value Name="show" Is="1"/> <!-- the virtues of the mobile whose serial is the only switch -->
    <Value Name="compassion" Is="105"/>
    <Value Name="honor" Is="107"/>
    <Value Name="justice" Is="109"/>
    <Value Name="sacrifice" Is="110"/>
    <Value Name="valor" Is="112"/>
    <Value Name="id" Is="461"/> <!-- the gump_id -->
  </Enum>

  <!-- Answers a GenericGump or a CompressedGump. Only the gump of virtues, 461, sends less than both lists. -->
  <Struct Name="GumpResponse" Opcode="0xB1" Direction="to_server" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="gump_id" Type="u32"/>
    <Data ElementName="button_id" Type="u32"/> <!-- 0 if the player closed the gump -->
    <Data Type="group" If="remaining">
      <Data ElementName="switch_count" Type="u32"/>
      <Data ElementName="switches" Type="array" ArraySize="switch_count"> <!-- the check boxes and radio buttons that are on -->
        <Data ElementName="switch_id" Type="u32"/>
      </Data>
      <Data Type="group" If="gump_id != 461 or remaining">
        <Data ElementName="entry_count" Type="u32"/>
        <Data ElementName="entries" Type="array" ArraySize="entry_count"> <!-- the text boxes -->
          <Data ElementName="entry_id" Type="u16"/>
          <Data ElementName="text" Type="text" Encoding="utf-16be" Prefix="u16" Counts="units"/>
        </Data>
      </Data>
    </Data>
  </Struct>

  <!-- Closes a gump. -->
  <Struct Name="CloseGump" Opcode="0xBF" Subcommand="0x04" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="gump_id" Type="u32"/>
    <Data ElementName="button_id" Type="u32"/> <!-- the button to press, or 0 -->
  </Struct>

  <!-- Answers the text dialog of opcode 0xAB, and repeats its three numbers. -->
  <Struct Name="TextEntryResponse" Opcode="0xAC" Direction="to_server" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="parent_id" Type="u8"/>
    <Data ElementName="button_id" Type="u8"/>
    <Data ElementName="accepted" Type="u8"/> <!-- 0 cancels -->
    <Data ElementName="text" Type="text" Prefix="u16" Terminated="true"/>
  </Struct>

  <!-- A menu of pictures, or of texts if the first graphic is 0. -->
  <Struct Name="DisplayMenu" Opcode="0x7C" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="menu_id" Type="u16"/>
    <Data ElementName="question" Type="text" Prefix="u8" Terminated="optional"/>
    <Data ElementName="entry_count" Type="u8"/>
    <Data ElementName="entries" Type="array" ArraySize="entry_count">
      <Data ElementName="graphic" Type="u16"/>
      <Data ElementName="hue" Type="u16"/>
      <Data ElementName="text" Type="text" Prefix="u8" Terminated="optional"/>
    </Data>
  </Struct>

  <!-- Answers a DisplayMenu. -->
  <Struct Name="MenuResponse" Opcode="0x7D" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="menu_id" Type="u16"/>
    <Data ElementName="index" Type="u16"/> <!-- counted from 1; 0 cancels -->
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="hue" Type="u16"/>
  </Struct>

  <!-- Lets the player pick a hue for a graphic. -->
  <Struct Name="DisplayHuePicker" Opcode="0x95" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="unknown1" Type="u16"/>
    <Data ElementName="graphic" Type="u16"/>
  </Struct>

  <!-- Answers a DisplayHuePicker. -->
  <Struct Name="HuePickerResponse" Opcode="0x95" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="hue" Type="u16"/>
  </Struct>

  <!-- Shows or hides an arrow that points to a place. -->
  <Struct Name="QuestArrow" Opcode="0xBA" Direction="to_client">
    <Data ElementName="show" Type="u8"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="serial" Type="u32" If="client >= 7.0.9.0"/> <!-- tells several arrows apart -->
  </Struct>

  <!-- A click on a QuestArrow. -->
  <Struct Name="QuestArrowRequest" Opcode="0xBF" Subcommand="0x07" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="right_click" Type="u8"/>
  </Struct>

  <!-- Opens a map item. Its edges are in tiles of the world, and its size in pixels. -->
  <Struct Name="MapDetails" Opcode="0x90" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="gump_id" Type="u16" Default="0x139D"/>
    <Data ElementName="left" Type="u16"/>
    <Data ElementName="top" Type="u16"/>
    <Data ElementName="right" Type="u16"/>
    <Data ElementName="bottom" Type="u16"/>
    <Data ElementName="width" Type="u16"/>
    <Data ElementName="height" Type="u16"/>
  </Struct>

  <!-- MapDetails for clients from 7.0.13.0 on. -->
  <Struct Name="MapDetailsWithFacet" Opcode="0xF5" Direction="to_client">
    <Data Include="MapDetails"/>
    <Data ElementName="map_id" Type="u16" Enum="Map"/>
  </Struct>

  <!-- What is done with the pins of a map item. -->
  <Enum Name="PinCommand">
    <Value Name="add" Is="1"/>
    <Value Name="insert" Is="2"/>
    <Value Name="move" Is="3"/>
    <Value Name="remove" Is="4"/>
    <Value Name="clear" Is="5"/>
    <Value Name="toggle_editing" Is="6"/> <!-- only from a client -->
    <Value Name="set_editable" Is="7"/> <!-- only from a server -->
  </Enum>

  <!-- Asks to change the pins of a map item. The position is in pixels. -->
  <Struct Name="MapPinRequest" Opcode="0x56" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="command" Type="u8" Enum="PinCommand"/>
    <Data ElementName="pin" Type="u8"/> <!-- the one to insert, move or remove -->
    <Data ElementName="x" Type="i16"/>
    <Data ElementName="y" Type="i16"/>
  </Struct>

  <!-- Changes the pins of a map item. The position is in pixels. -->
  <Struct Name="MapPinUpdate" Opcode="0x56" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="command" Type="u8" Enum="PinCommand"/>
    <Data ElementName="editable" Type="u8"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
  </Struct>

  <!-- How many blocks of each Map to take from the client's patch files. ModernUO, ServUO and POL swap the two
       numbers. -->
  <Struct Name="MapPatches" Opcode="0xBF" Subcommand="0x18" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="map_count" Type="u32"/>
    <Data ElementName="maps" Type="array" ArraySize="map_count">
      <Data ElementName="land_blocks" Type="u32"/>
      <Data ElementName="static_blocks" Type="u32"/>
    </Data>
  </Struct>

  <!-- The player is on no valid map. ClassicUO ignores it. -->
  <Struct Name="InvalidMap" Opcode="0xC6" Direction="to_client"/>
</Protocol>
