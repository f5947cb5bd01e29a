<Protocol Name="uo">
  <!-- Speech, targets, tooltips and gumps (dialogs). A cliloc is the number of a text in the client. -->

  <Struct Name="UnicodeSpeech" Opcode="0xAD" Direction="to_server" Length="variable">
    <Data ElementName="message_type" Type="u8" Enum="MessageType"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="font" Type="u16"/>
    <Data ElementName="language" Type="text" Length="4"/> <!-- such as ENU -->
    <Data Type="group" If="message_type has 0xC0">
      <Data ElementName="keyword_count" Type="u16" Bits="12"/>
      <Data ElementName="keywords" Type="array" ArraySize="keyword_count">
        <Data ElementName="id" Type="u16" Bits="12"/>
      </Data>
      <Data Type="align"/>
      <Data ElementName="text" Type="text" Encoding="utf-8" Terminated="true"/>
    </Data>
    <Data ElementName="text" Type="text" Encoding="utf-16be" Terminated="true" If="not message_type has 0xC0"/>
  </Struct>

  <Struct Name="UnicodeSpeechMessage" Opcode="0xAE" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/> <!-- 0xFFFFFFFF for the system -->
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="message_type" Type="u8" Enum="MessageType"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="font" Type="u16"/>
    <Data ElementName="language" Type="text" Length="4"/>
    <Data ElementName="name" Type="text" Length="30"/>
    <Data ElementName="text" Type="text" Encoding="utf-16be" Terminated="true"/>
  </Struct>

  <Struct Name="ChatText" Opcode="0xB3" Direction="to_server" Length="variable">
    <Data ElementName="language" Type="text" Length="4"/>
    <Data ElementName="action" Type="u16" Enum="ChatAction"/>
    <Data ElementName="text" Type="text" Encoding="utf-16be" Terminated="true" If="remaining"/>
    <Data ElementName="extra" Type="bytes" If="remaining"/>
  </Struct>

  <Struct Name="OpenChatWindow" Opcode="0xB5" Direction="to_server">
    <Data ElementName="unknown1" Type="u8"/>
    <Data ElementName="name" Type="text" Encoding="utf-16be" Length="31"/>
  </Struct>

  <!-- A request from the server leaves all but the first three fields zero. -->
  <Struct Name="TargetCursor" Opcode="0x6C">
    <Data ElementName="target_type" Type="u8" Enum="TargetType"/>
    <Data ElementName="cursor_id" Type="u32"/>
    <Data ElementName="cursor_type" Type="u8" Enum="CursorType"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="x" Type="u16"/> <!-- x and y are 0xFFFF if the player cancels -->
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i16"/>
    <Data ElementName="graphic" Type="u16"/>
  </Struct>

  <Struct Name="Paperdoll" Opcode="0x88" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="title" Type="text" Length="60"/>
    <Data ElementName="flags" Type="u8" Enum="PaperdollFlags"/>
  </Struct>

  <Struct Name="MegaClilocRequest" Opcode="0xD6" Direction="to_server" Length="variable">
    <Data ElementName="serials" Type="array" Until="end">
      <Data ElementName="serial" Type="u32"/>
    </Data>
  </Struct>

  <!-- A tooltip. -->
  <Struct Name="MegaCliloc" Opcode="0xD6" Direction="to_client" Length="variable">
    <Data ElementName="format" Type="u16" Default="1"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="unknown1" Type="u16"/>
    <Data ElementName="hash" Type="u32"/> <!-- the tooltip's revision -->
    <Data ElementName="properties" Type="array" Until="0">
      <Data ElementName="cliloc" Type="u32"/>
      <Data ElementName="arguments" Type="text" Encoding="utf-16le" Prefix="u16"/> <!-- with tabs between them -->
    </Data>
  </Struct>

  <Struct Name="GenericGump" Opcode="0xB0" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="gump_id" Type="u32"/>
    <Data ElementName="x" Type="i32"/>
    <Data ElementName="y" Type="i32"/>
    <Data ElementName="layout" Type="text" Prefix="u16" Terminated="true"/>
    <Data ElementName="line_count" Type="u16"/>
    <Data ElementName="lines" Type="array" ArraySize="line_count">
      <Data ElementName="text" Type="text" Encoding="utf-16be" Prefix="u16" Counts="units"/>
    </Data>
  </Struct>

  <!-- Each block is its own length, the inflated size and a zlib stream; an empty one is just a zero length. -->
  <Struct Name="CompressedGump" Opcode="0xDD" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="gump_id" Type="u32"/>
    <Data ElementName="x" Type="i32"/>
    <Data ElementName="y" Type="i32"/>
    <Data Type="group" Prefix="u32">
      <Data ElementName="layout_block" Type="zlib" Prefix="u32">
        <Data ElementName="layout" Type="text" Terminated="true"/>
      </Data>
    </Data>
    <Data ElementName="line_count" Type="u32"/>
    <Data Type="group" Prefix="u32">
      <Data ElementName="text_block" Type="zlib" Prefix="u32">
        <Data ElementName="lines" Type="array" ArraySize="line_count">
          <Data ElementName="text" Type="text" Encoding="utf-16be" Prefix="u16" Counts="units"/>
        </Data>
      </Data>
    </Data>
  </Struct>
</Protocol>
