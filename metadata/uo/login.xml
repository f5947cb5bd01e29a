<Protocol Name="uo">
  <!-- Logging in, on both connections, up to entering the world. -->

  <!-- Opens every game connection, where it repeats auth_id, and the login of clients below 6.0.4.0. -->
  <Struct Name="BareSeed" OpensUnless="0xEF" Direction="to_server">
    <Data ElementName="seed" Type="u32"/>
  </Struct>

  <!-- Opens a login, and tells the server the client version. -->
  <Struct Name="LoginSeed" Opcode="0xEF" Direction="to_server">
    <Data ElementName="seed" Type="u32"/>
    <Data ElementName="major" Type="u32"/>
    <Data ElementName="minor" Type="u32"/>
    <Data ElementName="revision" Type="u32"/>
    <Data ElementName="patch" Type="u32"/>
  </Struct>

  <Struct Name="AccountLogin" Opcode="0x80" Direction="to_server">
    <Data ElementName="account" Type="text" Length="30"/>
    <Data ElementName="password" Type="text" Length="30"/>
    <Data ElementName="next_login_key" Type="u8" Default="0xFF"/>
  </Struct>

  <Struct Name="ServerList" Opcode="0xA8" Direction="to_client" Length="variable">
    <Data ElementName="flags" Type="u8" Default="0x5D"/>
    <Data ElementName="server_count" Type="u16"/>
    <Data ElementName="servers" Type="array" ArraySize="server_count">
      <Data ElementName="index" Type="u16"/>
      <Data ElementName="name" Type="text" Length="32"/>
      <Data ElementName="percent_full" Type="u8"/>
      <Data ElementName="timezone" Type="i8"/> <!-- in hours -->
      <Data ElementName="address" Type="u32" ByteOrder="little"/> <!-- 127.0.0.1 is 0x7F000001 -->
    </Data>
  </Struct>

  <Struct Name="ServerSelect" Opcode="0xA0" Direction="to_server">
    <Data ElementName="server_index" Type="u16"/> <!-- an index of ServerList -->
  </Struct>

  <!-- The client hangs up and opens the game connection. -->
  <Struct Name="ServerRedirect" Opcode="0x8C" Direction="to_client">
    <Data ElementName="address" Type="u32"/> <!-- big-endian, unlike in ServerList -->
    <Data ElementName="port" Type="u16"/>
    <Data ElementName="auth_id" Type="u32"/> <!-- never 0, and never with a top byte of 0xEF -->
  </Struct>

  <!-- All that the server sends after this is Huffman-coded. -->
  <Struct Name="GameLogin" Opcode="0x91" Direction="to_server">
    <Data ElementName="auth_id" Type="u32"/> <!-- from ServerRedirect -->
    <Data ElementName="account" Type="text" Length="30"/>
    <Data ElementName="password" Type="text" Length="30"/>
  </Struct>

  <Struct Name="SupportFeatures" Opcode="0xB9" Direction="to_client">
    <Data ElementName="flags" Type="u16" Enum="Feature" If="client below 6.0.14.2"/>
    <Data ElementName="flags" Type="u32" Enum="Feature" If="client >= 6.0.14.2"/>
  </Struct>

  <Struct Name="CharacterList" Opcode="0xA9" Direction="to_client" Length="variable">
    <Data ElementName="character_count" Type="u8"/> <!-- 1, 5, 6 or 7, counting empty slots -->
    <Data ElementName="characters" Type="array" ArraySize="character_count">
      <Data ElementName="name" Type="text" Length="30"/>
      <Data ElementName="password" Type="text" Length="30"/>
    </Data>
    <Data ElementName="city_count" Type="u8"/>
    <Data ElementName="cities" Type="array" ArraySize="city_count">
      <Data ElementName="index" Type="u8"/>
      <Data Type="group" If="client below 7.0.13.0">
        <Data ElementName="name" Type="text" Length="31"/>
        <Data ElementName="building" Type="text" Length="31"/>
      </Data>
      <Data Type="group" If="client >= 7.0.13.0">
        <Data ElementName="name" Type="text" Length="32"/>
        <Data ElementName="building" Type="text" Length="32"/>
        <Data ElementName="x" Type="i32"/>
        <Data ElementName="y" Type="i32"/>
        <Data ElementName="z" Type="i32"/>
        <Data ElementName="map" Type="u32" Enum="Map"/>
        <Data ElementName="description_cliloc" Type="u32"/>
        <Data ElementName="unknown1" Type="u32"/>
      </Data>
    </Data>
    <Data Type="group" Tolerant="true"> <!-- POL and Sphere can end the frame before either field -->
      <Data ElementName="flags" Type="u32" Enum="ShardFlags"/>
      <Data ElementName="unknown2" Type="i16" Default="-1" If="client >= 7.0.13.0"/>
    </Data>
  </Struct>

  <Struct Name="LoginCharacter" Opcode="0x5D" Direction="to_server">
    <Data ElementName="pattern" Type="u32" Default="0xEDEDEDED"/>
    <Data ElementName="name" Type="text" Length="30"/>
    <Data ElementName="unknown1" Type="u16"/>
    <Data ElementName="client_flags" Type="u32" Enum="ClientFlags"/>
    <Data ElementName="unknown2" Type="u32"/>
    <Data ElementName="login_count" Type="u32"/>
    <Data Type="pad" Length="16"/>
    <Data ElementName="slot" Type="u32"/>
    <Data ElementName="client_ip" Type="u32"/>
  </Struct>

  <!-- Clients below 7.0.16.0 send opcode 0x00 instead. -->
  <Struct Name="CharacterCreation" Opcode="0xF8" Direction="to_server">
    <Data ElementName="pattern1" Type="u32" Default="0xEDEDEDED"/>
    <Data ElementName="pattern2" Type="u32" Default="0xFFFFFFFF"/>
    <Data ElementName="pattern3" Type="u8"/>
    <Data ElementName="name" Type="text" Length="30"/>
    <Data Type="pad" Length="2"/>
    <Data ElementName="client_flags" Type="u32" Enum="ClientFlags"/>
    <Data ElementName="unknown1" Type="u32" Default="1"/>
    <Data ElementName="login_count" Type="u32"/>
    <Data ElementName="profession" Type="u8" Enum="Profession"/>
    <Data Type="pad" Length="15"/>
    <Data ElementName="gender_race" Type="u8" Enum="GenderRace"/>
    <Data ElementName="strength" Type="u8"/>
    <Data ElementName="dexterity" Type="u8"/>
    <Data ElementName="intelligence" Type="u8"/>
    <Data ElementName="skills" Type="array" ArraySize="4">
      <Data ElementName="skill_id" Type="u8" Enum="Skill"/>
      <Data ElementName="value" Type="u8"/>
    </Data>
    <Data ElementName="skin_hue" Type="u16"/>
    <Data ElementName="hair_style" Type="u16"/>
    <Data ElementName="hair_hue" Type="u16"/>
    <Data ElementName="beard_style" Type="u16"/>
    <Data ElementName="beard_hue" Type="u16"/>
    <Data ElementName="city_index" Type="u16"/>
    <Data ElementName="slot" Type="u32"/>
    <Data ElementName="client_ip" Type="u32"/>
    <Data ElementName="shirt_hue" Type="u16"/>
    <Data ElementName="pants_hue" Type="u16"/>
  </Struct>

  <Struct Name="ClientVersionRequest" Opcode="0xBD" Direction="to_client" Length="variable"/>

  <Struct Name="ClientVersion" Opcode="0xBD" Direction="to_server" Length="variable">
    <Data ElementName="version" Type="text" Terminated="true"/> <!-- such as 7.0.15.1 or 5.0.2b -->
  </Struct>

  <Struct Name="LoginConfirm" Opcode="0x1B" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="unknown1" Type="u32"/>
    <Data ElementName="body" Type="u16"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i16"/>
    <Data ElementName="direction" Type="u8" Enum="Direction"/>
    <Data ElementName="unknown2" Type="u8"/>
    <Data ElementName="unknown3" Type="u32" Default="0xFFFFFFFF"/>
    <Data ElementName="unknown4" Type="u32"/>
    <Data ElementName="map_width" Type="u16"/>
    <Data ElementName="map_height" Type="u16"/>
    <Data Type="pad" Length="6"/>
  </Struct>

  <Struct Name="LoginComplete" Opcode="0x55" Direction="to_client"/>

  <!-- The server sends it back unchanged. -->
  <Struct Name="PingMessage" Opcode="0x73">
    <Data ElementName="sequence" Type="u8"/>
  </Struct>
</Protocol>
