<Protocol Name="uo">
  <!-- Speech, prompts, chat and bulletin boards. -->

  <!-- The speech of clients below 2.0.0.0. It holds no keywords, whatever its type says. -->
  <Struct Name="AsciiSpeechRequest" Opcode="0x03" Direction="to_server" Length="variable">
    <Data ElementName="message_type" Type="u8" Enum="MessageType"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="font" Type="u16"/>
    <Data ElementName="text" Type="text" Terminated="true" Tolerant="true"/>
  </Struct>

  <!-- Speech or a system message in 8-bit text. -->
  <Struct Name="AsciiSpeechMessage" Opcode="0x1C" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/> <!-- 0xFFFFFFFF for the system -->
    <Data ElementName="graphic" Type="u16"/> <!-- 0xFFFF for the system -->
    <Data ElementName="message_type" Type="u8" Enum="MessageType"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="font" Type="u16"/>
    <Data ElementName="name" Type="text" Length="30"/>
    <Data ElementName="text" Type="text" Terminated="true" Tolerant="true"/>
  </Struct>

  <!-- A message from the client's own texts. -->
  <Struct Name="LocalizedMessage" Opcode="0xC1" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/> <!-- 0xFFFFFFFF for the system -->
    <Data ElementName="graphic" Type="u16"/> <!-- 0xFFFF for the system -->
    <Data ElementName="message_type" Type="u8" Enum="MessageType"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="font" Type="u16"/>
    <Data ElementName="cliloc" Type="u32"/>
    <Data ElementName="name" Type="text" Length="30"/>
    <Data ElementName="arguments" Type="text" Encoding="utf-16le" Terminated="true"/> <!-- with tabs between them; #123 stands for cliloc 123 -->
  </Struct>

  <!-- How a LocalizedAffixMessage is shown. -->
  <Flags Name="AffixFlags">
    <Value Name="in_front" Is="0x01"/> <!-- the affix goes before the message, and not after it -->
    <Value Name="system" Is="0x02"/>
  </Flags>

  <!-- A LocalizedMessage with more text joined to it. -->
  <Struct Name="LocalizedAffixMessage" Opcode="0xCC" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/> <!-- 0xFFFFFFFF for the system -->
    <Data ElementName="graphic" Type="u16"/> <!-- 0xFFFF for the system -->
    <Data ElementName="message_type" Type="u8" Enum="MessageType"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="font" Type="u16"/>
    <Data ElementName="cliloc" Type="u32"/>
    <Data ElementName="affix_flags" Type="u8" Enum="AffixFlags"/>
    <Data ElementName="name" Type="text" Length="30"/>
    <Data ElementName="affix" Type="text" Terminated="true"/>
    <Data ElementName="arguments" Type="text" Encoding="utf-16be" Terminated="true"/> <!-- big-endian, unlike in LocalizedMessage -->
  </Struct>

  <!-- Asks the player to type a line. -->
  <Struct Name="UnicodePrompt" Opcode="0xC2" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="prompt_id" Type="u32"/>
    <Data ElementName="prompt_type" Type="u32"/>
    <Data ElementName="language" Type="text" Length="4"/>
    <Data ElementName="text" Type="text" Encoding="utf-16be" Terminated="true"/>
  </Struct>

  <!-- Answers a UnicodePrompt, and repeats its two numbers. -->
  <Struct Name="UnicodePromptResponse" Opcode="0xC2" Direction="to_server" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="prompt_id" Type="u32"/>
    <Data ElementName="accepted" Type="u32"/> <!-- 0 cancels -->
    <Data ElementName="language" Type="text" Length="4"/>
    <Data ElementName="text" Type="text" Encoding="utf-16le" Terminated="optional"/>
  </Struct>

  <!-- Answers the 8-bit prompt of opcode 0x9A, and repeats its two numbers. -->
  <Struct Name="AsciiPromptResponse" Opcode="0x9A" Direction="to_server" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="prompt_id" Type="u32"/>
    <Data ElementName="accepted" Type="u32"/> <!-- 0 cancels -->
    <Data ElementName="text" Type="text" Terminated="true" Tolerant="true"/>
  </Struct>

  <!-- What a ChatMessage says. The other values up to 0x2C are notices in the client. A user's name starts with a rank: 0, 1 for a moderator, or 2 for one with a voice. -->
  <Enum Name="ChatEvent">
    <Value Name="speech" Is="0x25"/> <!-- text1 is the user, and text2 the words -->
    <Value Name="emote" Is="0x26"/>
    <Value Name="private_message" Is="0x27"/>
    <Value Name="add_channel" Is="0x3E8"/> <!-- text2 is 1 if it has a password -->
    <Value Name="remove_channel" Is="0x3E9"/>
    <Value Name="ask_name" Is="0x3EB"/>
    <Value Name="close" Is="0x3EC"/>
    <Value Name="open" Is="0x3ED"/>
    <Value Name="add_user" Is="0x3EE"/>
    <Value Name="remove_user" Is="0x3EF"/>
    <Value Name="clear_users" Is="0x3F0"/>
    <Value Name="joined_channel" Is="0x3F1"/>
    <Value Name="left_channel" Is="0x3F4"/>
  </Enum>

  <!-- An event of the chat. -->
  <Struct Name="ChatMessage" Opcode="0xB2" Direction="to_client" Length="variable">
    <Data ElementName="command" Type="u16" Enum="ChatEvent"/>
    <Data ElementName="language" Type="text" Length="4"/>
    <Data ElementName="text1" Type="text" Encoding="utf-16be" Terminated="true"/> <!-- mostly the name of a user or channel -->
    <Data ElementName="text2" Type="text" Encoding="utf-16be" Terminated="true"/>
  </Struct>

  <!-- Opens a web page. -->
  <Struct Name="OpenUrl" Opcode="0xA5" Direction="to_client" Length="variable">
    <Data ElementName="url" Type="text" Terminated="true"/>
  </Struct>

  <!-- The kinds of scroll. -->
  <Enum Name="ScrollType">
    <Value Name="tip" Is="0"/>
    <Value Name="notice" Is="1"/> <!-- ClassicUO ignores it -->
    <Value Name="update" Is="2"/>
  </Enum>

  <!-- Text on a scroll. Sphere counts one byte more than it sends. -->
  <Struct Name="ScrollMessage" Opcode="0xA6" Direction="to_client" Length="variable">
    <Data ElementName="scroll_type" Type="u8" Enum="ScrollType"/>
    <Data ElementName="tip_id" Type="u32"/>
    <Data ElementName="text" Type="text" Prefix="u16" Terminated="optional" Tolerant="true"/> <!-- a carriage return ends each line -->
  </Struct>

  <!-- Asks for another tip than the one on the scroll. -->
  <Struct Name="TipRequest" Opcode="0xA7" Direction="to_server">
    <Data ElementName="tip_id" Type="u16"/>
    <Data ElementName="next" Type="u8"/> <!-- 0 for the one before -->
  </Struct>

  <!-- What is said of a bulletin board. A server sends the first three, and a client the rest. -->
  <Enum Name="BoardCommand">
    <Value Name="open" Is="0"/>
    <Value Name="summary" Is="1"/>
    <Value Name="message" Is="2"/>
    <Value Name="get_message" Is="3"/>
    <Value Name="get_summary" Is="4"/>
    <Value Name="post" Is="5"/>
    <Value Name="remove" Is="6"/>
  </Enum>

  <!-- Reads, posts or removes a message. Its text is UTF-8, and is kept unchecked. -->
  <Struct Name="BulletinBoardRequest" Opcode="0x71" Direction="to_server" Length="variable">
    <Data ElementName="command" Type="u8" Enum="BoardCommand"/>
    <Data ElementName="board_serial" Type="u32"/>
    <Data ElementName="message_serial" Type="u32" If="command in 3, 4, 5, 6"/> <!-- in a post, the message that it answers, or 0 -->
    <Data ElementName="message_serial" Type="u32" Tolerant="true" If="not command in 3, 4, 5, 6"/>
    <Data ElementName="subject" Type="text" Encoding="raw" Prefix="u8" Terminated="true" If="command == 5"/>
    <Data ElementName="line_count" Type="u8" If="command == 5"/>
    <Data ElementName="lines" Type="array" ArraySize="line_count" If="command == 5">
      <Data ElementName="text" Type="text" Encoding="raw" Prefix="u8" Terminated="true"/>
    </Data>
  </Struct>

  <!-- A board or one of its messages. Its text is UTF-8, and is kept unchecked, since ModernUO can cut it within a
       character. -->
  <Struct Name="BulletinBoardUpdate" Opcode="0x71" Direction="to_client" Length="variable">
    <Data ElementName="command" Type="u8" Enum="BoardCommand"/>
    <Data ElementName="board_serial" Type="u32"/>
    <Data ElementName="name" Type="text" Encoding="raw" Length="30" Tolerant="true" If="command == 0"/> <!-- Sphere ends the frame after its NUL -->
    <Data Type="group" If="command in 1, 2">
      <Data ElementName="message_serial" Type="u32"/>
      <Data ElementName="thread_serial" Type="u32" If="command == 1"/> <!-- the message that starts the thread, or 0 -->
      <Data ElementName="poster" Type="text" Encoding="raw" Prefix="u8" Terminated="true"/>
      <Data ElementName="subject" Type="text" Encoding="raw" Prefix="u8" Terminated="true"/>
      <Data ElementName="time" Type="text" Encoding="raw" Prefix="u8" Terminated="true"/>
    </Data>
    <Data Type="group" If="command == 2">
      <Data ElementName="poster_body" Type="u16"/>
      <Data ElementName="poster_hue" Type="u16"/>
      <Data ElementName="item_count" Type="u8"/>
      <Data ElementName="items" Type="array" ArraySize="item_count"> <!-- what the poster wore -->
        <Data ElementName="graphic" Type="u16"/>
        <Data ElementName="hue" Type="u16"/>
      </Data>
      <Data ElementName="line_count" Type="u8"/>
      <Data ElementName="lines" Type="array" ArraySize="line_count">
        <Data Type="group" Prefix="u8"> <!-- a line is written with two NULs, and read with any number -->
          <Data ElementName="text" Type="text" Encoding="raw" Terminated="true" Tolerant="true"/>
          <Data Type="pad" Length="1" Tolerant="true"/>
        </Data>
      </Data>
    </Data>
  </Struct>
</Protocol>
