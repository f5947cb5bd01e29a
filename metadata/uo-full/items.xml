<Protocol Name="uo">
  <!-- Items on the ground, in containers and on corpses, and their labels. -->

  <!-- An item on the ground, for clients below 7.0.0.0. The top bits of four numbers say which optional fields follow. -->
  <Struct Name="WorldItem" Opcode="0x1A" Direction="to_client" Length="variable">
    <Data Type="bool" Bits="1" Announces="amount"/>
    <Data ElementName="serial" Type="u32" Bits="31"/>
    <Data Type="bool" Bits="1" Announces="graphic_offset"/>
    <Data ElementName="graphic" Type="u16" Bits="15"/> <!-- from 0x4000 on, a house or a boat -->
    <Data ElementName="graphic_offset" Type="u8"/>
    <Data ElementName="amount" Type="u16"/> <!-- 1 if it is absent; for a corpse, the body -->
    <Data Type="bool" Bits="1" Announces="direction"/>
    <Data ElementName="x" Type="u16" Bits="15"/>
    <Data Type="bool" Bits="1" Announces="hue"/>
    <Data Type="bool" Bits="1" Announces="flags"/>
    <Data ElementName="y" Type="u16" Bits="14"/>
    <Data ElementName="direction" Type="u8"/> <!-- where it faces, or the shape of its light -->
    <Data ElementName="z" Type="i8"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="flags" Type="u8" Enum="ObjectFlags"/>
  </Struct>

  <!-- Several ObjectInformation frames in one, from client 7.0.9.0 on. -->
  <Struct Name="ObjectList" Opcode="0xF7" Direction="to_client" Length="variable">
    <Data ElementName="object_count" Type="u16"/>
    <Data ElementName="objects" Type="array" ArraySize="object_count">
      <Data Type="u8" Value="0xF3"/>
      <Data Include="ObjectInformation"/>
    </Data>
  </Struct>

  <!-- One item in a container, as in a row of ContainerContents. -->
  <Struct Name="AddItemToContainer" Opcode="0x25" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="graphic_offset" Type="u8"/>
    <Data ElementName="amount" Type="u16"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="grid_index" Type="u8" If="client >= 6.0.1.7"/>
    <Data ElementName="container_serial" Type="u32"/>
    <Data ElementName="hue" Type="u16"/>
  </Struct>

  <!-- Why an item cannot be picked up. -->
  <Enum Name="PickUpRejection">
    <Value Name="cannot_lift" Is="0"/>
    <Value Name="too_far" Is="1"/>
    <Value Name="out_of_sight" Is="2"/>
    <Value Name="not_yours" Is="3"/>
    <Value Name="already_holding" Is="4"/>
    <Value Name="silent" Is="5"/> <!-- the client shows no message -->
  </Enum>

  <!-- Refuses a PickUp or a DropItem. The client puts the item back. -->
  <Struct Name="PickUpRejected" Opcode="0x27" Direction="to_client">
    <Data ElementName="reason" Type="u8" Enum="PickUpRejection"/>
  </Struct>

  <!-- What a corpse wears. -->
  <Struct Name="CorpseEquipment" Opcode="0x89" Direction="to_client" Length="variable">
    <Data ElementName="corpse_serial" Type="u32"/>
    <Data ElementName="items" Type="array" Until="0" Tolerant="true">
      <Data ElementName="layer" Type="u8"/> <!-- the Layer plus 1, though POL and Sphere add nothing -->
      <Data ElementName="serial" Type="u32"/>
    </Data>
  </Struct>

  <!-- Asks to put on several items. -->
  <Struct Name="EquipMacroRequest" Opcode="0xEC" Direction="to_server" Length="variable">
    <Data ElementName="item_count" Type="u8"/>
    <Data ElementName="items" Type="array" ArraySize="item_count">
      <Data ElementName="serial" Type="u32"/>
    </Data>
  </Struct>

  <!-- Asks to take off several items. -->
  <Struct Name="UnequipMacroRequest" Opcode="0xED" Direction="to_server" Length="variable">
    <Data ElementName="layer_count" Type="u8"/>
    <Data ElementName="layers" Type="array" ArraySize="layer_count">
      <Data ElementName="layer" Type="u16" Enum="Layer"/>
    </Data>
  </Struct>

  <!-- Asks for one tooltip. Clients from 5.0.9.0 on mostly send MegaClilocRequest. -->
  <Struct Name="PropertiesRequest" Opcode="0xBF" Subcommand="0x10" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="serial" Type="u32"/>
  </Struct>

  <!-- The revision of a tooltip. A client that holds another asks for the new one. -->
  <Struct Name="TooltipRevision" Opcode="0xDC" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="hash" Type="u32"/> <!-- that of MegaCliloc, with or without the bit 0x40000000 -->
  </Struct>

  <!-- The label of a weapon or armour, where tooltips are off. Below client 4.0.5.0, Sphere sends only a serial and a
       revision, in place of TooltipRevision. -->
  <Struct Name="EquipmentInfo" Opcode="0xBF" Subcommand="0x10" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="cliloc" Type="u32"/> <!-- the name of the item -->
    <Data Type="u32" Marker="0xFFFFFFFD" Announces="crafter"/>
    <Data ElementName="crafter" Type="text" Prefix="u16" Terminated="optional"/>
    <Data ElementName="unidentified" Type="u32" Marker="0xFFFFFFFC"/>
    <Data ElementName="attributes" Type="array" Until="0xFFFFFFFF" Tolerant="true">
      <Data ElementName="cliloc" Type="u32"/>
      <Data ElementName="charges" Type="i16"/> <!-- -1 shows none -->
    </Data>
  </Struct>

  <!-- The help text of an object. ClassicUO ignores it. -->
  <Struct Name="ObjectHelp" Opcode="0xB7" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="text" Type="text" Encoding="utf-16be" Terminated="true"/>
  </Struct>

  <!-- A new title and author, for a book that was opened with opcode 0x93. Its text is kept unchecked, as that of
       BookHeader is. -->
  <Struct Name="OldBookHeaderRequest" Opcode="0x93" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="flag" Type="u8"/>
    <Data ElementName="writable" Type="u8" Default="1"/>
    <Data ElementName="page_count" Type="u16"/>
    <Data ElementName="title" Type="text" Encoding="raw" Length="60"/>
    <Data ElementName="author" Type="text" Encoding="raw" Length="30"/>
  </Struct>
</Protocol>
