<Protocol Name="uo">
  <!-- Refusing a login, managing characters, logging out, and what a client says of itself. -->

  <!-- Why an account is refused. The client has one text for all values from 8 on, and 5 to 7 are for game rooms. -->
  <Enum Name="LoginRejection">
    <Value Name="wrong_password" Is="0"/> <!-- or an unknown account -->
    <Value Name="account_in_use" Is="1"/>
    <Value Name="account_blocked" Is="2"/>
    <Value Name="bad_credentials" Is="3"/>
    <Value Name="communication_problem" Is="4"/>
    <Value Name="idle" Is="254"/>
    <Value Name="bad_communication" Is="255"/>
  </Enum>

  <!-- Refuses an AccountLogin or a GameLogin. -->
  <Struct Name="LoginRejected" Opcode="0x82" Direction="to_client">
    <Data ElementName="reason" Type="u8" Enum="LoginRejection"/>
  </Struct>

  <!-- Why a character cannot enter the world. -->
  <Enum Name="Notice">
    <Value Name="wrong_password" Is="0"/>
    <Value Name="no_such_character" Is="1"/>
    <Value Name="character_exists" Is="2"/>
    <Value Name="cannot_attach" Is="3"/>
    <Value Name="cannot_attach_2" Is="4"/>
    <Value Name="already_in_world" Is="5"/>
    <Value Name="out_of_step" Is="6"/>
    <Value Name="idle" Is="7"/>
    <Value Name="cannot_attach_3" Is="8"/>
    <Value Name="transfer_in_progress" Is="9"/>
    <Value Name="invalid_name" Is="10"/>
    <Value Name="wait" Is="13"/>
    <Value Name="wait_2" Is="14"/>
  </Enum>

  <!-- A message for a client that is not yet in the world. -->
  <Struct Name="LoginNotice" Opcode="0x53" Direction="to_client">
    <Data ElementName="reason" Type="u8" Enum="Notice"/>
  </Struct>

  <!-- The body of a new character, below client 7.0.0.0. -->
  <Enum Name="OldGenderRace">
    <Value Name="human_male" Is="0"/>
    <Value Name="human_female" Is="1"/>
    <Value Name="elf_male" Is="2"/>
    <Value Name="elf_female" Is="3"/>
  </Enum>

  <!-- The CharacterCreation of clients below 7.0.16.0, which has three skills. -->
  <Struct Name="OldCharacterCreationRequest" Opcode="0x00" Direction="to_server">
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
    <Data ElementName="gender_race" Type="u8" Enum="OldGenderRace" If="client below 7.0.0.0"/>
    <Data ElementName="gender_race" Type="u8" Enum="GenderRace" If="client >= 7.0.0.0"/>
    <Data ElementName="strength" Type="u8"/>
    <Data ElementName="dexterity" Type="u8"/>
    <Data ElementName="intelligence" Type="u8"/>
    <Data ElementName="skills" Type="array" ArraySize="3">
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

  <!-- Asks to delete a character. -->
  <Struct Name="DeleteCharacterRequest" Opcode="0x83" Direction="to_server">
    <Data Type="pad" Length="30"/>
    <Data ElementName="slot" Type="u32"/> <!-- its place in CharacterList, counted from 0 -->
    <Data ElementName="client_ip" Type="u32"/>
  </Struct>

  <!-- Why a character is not deleted. -->
  <Enum Name="DeleteRejection">
    <Value Name="wrong_password" Is="0"/>
    <Value Name="no_such_character" Is="1"/>
    <Value Name="being_played" Is="2"/>
    <Value Name="too_young" Is="3"/>
    <Value Name="queued_for_backup" Is="4"/>
    <Value Name="bad_request" Is="5"/>
  </Enum>

  <!-- Refuses a DeleteCharacterRequest. -->
  <Struct Name="CharacterDeleteRejected" Opcode="0x85" Direction="to_client">
    <Data ElementName="reason" Type="u8" Enum="DeleteRejection"/>
  </Struct>

  <!-- The characters that are left after a deletion. -->
  <Struct Name="CharacterListUpdate" Opcode="0x86" Direction="to_client" Length="variable">
    <Data ElementName="character_count" Type="u8"/> <!-- counting empty slots -->
    <Data ElementName="characters" Type="array" ArraySize="character_count">
      <Data ElementName="name" Type="text" Length="30"/>
      <Data ElementName="password" Type="text" Length="30"/>
    </Data>
  </Struct>

  <!-- Asks to log out. A client sends it only if CharacterList had the flag overwrite_configuration. -->
  <Struct Name="LogoutRequest" Opcode="0xD1" Direction="to_server">
    <Data ElementName="unknown1" Type="u8"/>
  </Struct>

  <!-- Answers a LogoutRequest. -->
  <Struct Name="LogoutAck" Opcode="0xD1" Direction="to_client">
    <Data ElementName="accepted" Type="u8" Default="1"/>
  </Struct>

  <!-- The size of the game view, in pixels. -->
  <Struct Name="ScreenSizeRequest" Opcode="0xBF" Subcommand="0x05" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="width" Type="u32"/>
    <Data ElementName="height" Type="u32"/>
  </Struct>

  <!-- The player's language. -->
  <Struct Name="LanguageRequest" Opcode="0xBF" Subcommand="0x0B" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="language" Type="text" Length="4"/> <!-- such as ENU -->
  </Struct>

  <!-- Follows LoginComplete. Servers do not read its body. -->
  <Struct Name="ClientTypeRequest" Opcode="0xBF" Subcommand="0x0F" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data Type="group" Tolerant="true">
      <Data ElementName="unknown1" Type="u8" Default="0x0A"/>
      <Data ElementName="flags" Type="u32"/>
    </Data>
  </Struct>

  <!-- Asks for the help menu. -->
  <Struct Name="HelpRequest" Opcode="0x9B" Direction="to_server">
    <Data Type="pad" Length="257"/>
  </Struct>

  <!-- Asks for the store, from client 7.0.64.0 on. -->
  <Struct Name="OpenStoreRequest" Opcode="0xFA" Direction="to_server"/>
</Protocol>
