<Protocol Name="uo">
  <!-- Other mobiles, their state and their animations, and moving the player. -->

  <!-- A step or turn of a mobile that the client already sees. -->
  <Struct Name="MobileMoving" Opcode="0x77" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="body" Type="u16"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i8"/>
    <Data ElementName="direction" Type="u8" Enum="Direction"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="flags" Type="u8" Enum="ObjectFlags"/>
    <Data ElementName="notoriety" Type="u8" Enum="Notoriety"/>
  </Struct>

  <!-- Takes a mobile or an item out of sight. -->
  <Struct Name="DeleteObject" Opcode="0x1D" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
  </Struct>

  <!-- A mobile's hit points. Servers scale those of other mobiles, here and in the next three packets. -->
  <Struct Name="UpdateHits" Opcode="0xA1" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="max_hits" Type="u16"/>
    <Data ElementName="hits" Type="u16"/>
  </Struct>

  <!-- A mobile's mana. -->
  <Struct Name="UpdateMana" Opcode="0xA2" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="max_mana" Type="u16"/>
    <Data ElementName="mana" Type="u16"/>
  </Struct>

  <!-- A mobile's stamina. -->
  <Struct Name="UpdateStamina" Opcode="0xA3" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="max_stamina" Type="u16"/>
    <Data ElementName="stamina" Type="u16"/>
  </Struct>

  <!-- A mobile's hit points, mana and stamina together. -->
  <Struct Name="MobileAttributes" Opcode="0x2D" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="max_hits" Type="u16"/>
    <Data ElementName="hits" Type="u16"/>
    <Data ElementName="max_mana" Type="u16"/>
    <Data ElementName="mana" Type="u16"/>
    <Data ElementName="max_stamina" Type="u16"/>
    <Data ElementName="stamina" Type="u16"/>
  </Struct>

  <!-- The colours of a health bar. -->
  <Enum Name="HealthBar">
    <Value Name="poisoned" Is="1"/> <!-- green -->
    <Value Name="invulnerable" Is="2"/> <!-- yellow -->
  </Enum>

  <!-- Colours a mobile's health bar. -->
  <Struct Name="HealthBarStatus" Opcode="0x17" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="bar_count" Type="u16"/>
    <Data ElementName="bars" Type="array" ArraySize="bar_count">
      <Data ElementName="bar_type" Type="u16" Enum="HealthBar"/>
      <Data ElementName="level" Type="u8"/> <!-- 0 takes the colour away -->
    </Data>
  </Struct>

  <!-- The player has closed a mobile's status bar. -->
  <Struct Name="CloseStatusRequest" Opcode="0xBF" Subcommand="0x0C" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="serial" Type="u32"/>
  </Struct>

  <!-- What an ExtendedStats holds. -->
  <Enum Name="ExtendedStatsKind">
    <Value Name="bonded_pet" Is="0"/>
    <Value Name="stat_locks" Is="2"/>
    <Value Name="statue" Is="5"/> <!-- or stat locks, for the Enhanced Client -->
  </Enum>

  <!-- Whether a pet is dead, the locks of the player's stats, or the pose of a statue. -->
  <Struct Name="ExtendedStats" Opcode="0xBF" Subcommand="0x19" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="kind" Type="u8" Enum="ExtendedStatsKind"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="dead" Type="u8" If="kind == 0"/>
    <Data ElementName="unknown1" Type="u8" If="kind in 2, 5"/>
    <Data Type="group" If="kind == 2">
      <Data ElementName="unknown2" Type="u8" Bits="2"/>
      <Data ElementName="strength_lock" Type="u8" Bits="2" Enum="Lock"/>
      <Data ElementName="dexterity_lock" Type="u8" Bits="2" Enum="Lock"/>
      <Data ElementName="intelligence_lock" Type="u8" Bits="2" Enum="Lock"/>
    </Data>
    <Data ElementName="locks" Type="u8" If="kind == 5"/> <!-- 0xFF for a pose, or else the four fields of kind 2 -->
    <Data Type="group" If="kind == 5 and locks == 0xFF">
      <Data ElementName="status" Type="u8" Default="1"/>
      <Data ElementName="animation" Type="u16"/>
      <Data ElementName="frame" Type="u16"/>
    </Data>
  </Struct>

  <!-- Asks for a mobile's name. -->
  <Struct Name="MobileNameRequest" Opcode="0x98" Direction="to_server" Length="variable">
    <Data ElementName="serial" Type="u32"/>
  </Struct>

  <!-- Answers a MobileNameRequest. -->
  <Struct Name="MobileName" Opcode="0x98" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="name" Type="text" Length="30" Tolerant="true"/>
  </Struct>

  <!-- Gives a pet a new name. -->
  <Struct Name="RenameRequest" Opcode="0x75" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="name" Type="text" Length="30"/>
  </Struct>

  <!-- What a ProfileRequest asks for. -->
  <Enum Name="ProfileMode">
    <Value Name="show" Is="0"/>
    <Value Name="replace" Is="1"/>
  </Enum>

  <!-- Asks for a character's profile, or changes it. -->
  <Struct Name="ProfileRequest" Opcode="0xB8" Direction="to_server" Length="variable">
    <Data ElementName="mode" Type="u8" Enum="ProfileMode"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="unknown1" Type="u16" Default="1" If="mode == 1"/>
    <Data ElementName="text" Type="text" Encoding="utf-16be" Prefix="u16" Counts="units" If="mode == 1"/>
  </Struct>

  <!-- A character's profile. -->
  <Struct Name="CharacterProfile" Opcode="0xB8" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="header" Type="text" Terminated="true"/>
    <Data ElementName="footer" Type="text" Encoding="utf-16be" Terminated="true"/>
    <Data ElementName="body" Type="text" Encoding="utf-16be" Terminated="true"/> <!-- the part that its owner can edit -->
  </Struct>

  <!-- Opens or closes the window for a change of race. -->
  <Struct Name="RaceChanger" Opcode="0xBF" Subcommand="0x2A" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="female" Type="u8"/>
    <Data ElementName="race" Type="u8" Enum="Race"/>
  </Struct>

  <!-- The looks that the player chose in RaceChanger. Without them, it cancels the change. -->
  <Struct Name="RaceChangeReply" Opcode="0xBF" Subcommand="0x2A" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data Type="group" If="remaining">
      <Data ElementName="skin_hue" Type="u16"/>
      <Data ElementName="hair_style" Type="u16"/>
      <Data ElementName="hair_hue" Type="u16"/>
      <Data ElementName="beard_style" Type="u16"/> <!-- 0 for no beard -->
      <Data ElementName="beard_hue" Type="u16"/>
    </Data>
  </Struct>

  <!-- Plays an animation by its number. -->
  <Struct Name="MobileAnimation" Opcode="0x6E" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="action" Type="u16"/> <!-- each body has its own numbers -->
    <Data ElementName="frame_count" Type="u16"/>
    <Data ElementName="repeat_count" Type="u16"/>
    <Data ElementName="reverse" Type="u8"/>
    <Data ElementName="repeat" Type="u8"/>
    <Data ElementName="delay" Type="u8"/>
  </Struct>

  <!-- The kinds of animation that all bodies share. -->
  <Enum Name="Animation">
    <Value Name="attack" Is="0"/>
    <Value Name="parry" Is="1"/>
    <Value Name="block" Is="2"/>
    <Value Name="die" Is="3"/>
    <Value Name="take_hit" Is="4"/>
    <Value Name="fidget" Is="5"/>
    <Value Name="eat" Is="6"/>
    <Value Name="emote" Is="7"/>
    <Value Name="alert" Is="8"/>
    <Value Name="take_off" Is="9"/>
    <Value Name="land" Is="10"/>
    <Value Name="cast" Is="11"/>
    <Value Name="start_combat" Is="12"/>
    <Value Name="end_combat" Is="13"/>
    <Value Name="pillage" Is="14"/>
    <Value Name="rise" Is="15"/>
  </Enum>

  <!-- Plays an animation by its kind. -->
  <Struct Name="NewMobileAnimation" Opcode="0xE2" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="animation_type" Type="u16" Enum="Animation"/>
    <Data ElementName="action" Type="u16"/> <!-- a choice within the kind, such as the weapon -->
    <Data ElementName="variation" Type="u8"/>
  </Struct>

  <!-- Adds or removes the icon of a buff. A size says only whether its text follows, because most servers do not write
       the true one. -->
  <Struct Name="BuffIcon" Opcode="0xDF" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="icon" Type="u16"/> <!-- counted from 0x3E9 -->
    <Data ElementName="buff_count" Type="u16"/> <!-- 0 removes the icon -->
    <Data ElementName="unknown1" Type="u32" If="buff_count == 0 and remaining"/>
    <Data ElementName="buffs" Type="array" ArraySize="buff_count">
      <Data ElementName="source_type" Type="u16"/>
      <Data Type="pad" Length="2"/>
      <Data ElementName="icon" Type="u16"/> <!-- the same icon again -->
      <Data ElementName="queue_index" Type="u16" Default="1"/>
      <Data Type="pad" Length="4"/>
      <Data ElementName="seconds" Type="u16"/> <!-- 0 for no countdown -->
      <Data Type="pad" Length="3"/>
      <Data ElementName="title_cliloc" Type="u32"/>
      <Data ElementName="description_cliloc" Type="u32"/>
      <Data ElementName="extra_cliloc" Type="u32"/>
      <Data ElementName="title_size" Type="u16"/>
      <Data ElementName="title_arguments" Type="text" Encoding="utf-16le" Terminated="true" If="title_size"/> <!-- with tabs between them -->
      <Data ElementName="description_size" Type="u16"/>
      <Data ElementName="description_arguments" Type="text" Encoding="utf-16le" Terminated="true" If="description_size"/>
      <Data Type="group" If="remaining">
        <Data ElementName="extra_size" Type="u16"/>
        <Data ElementName="extra_arguments" Type="text" Encoding="utf-16le" Terminated="true" If="extra_size"/>
      </Data>
    </Data>
  </Struct>

  <!-- Makes the player take one step. -->
  <Struct Name="MovePlayer" Opcode="0x97" Direction="to_client">
    <Data ElementName="direction" Type="u8" Enum="Direction"/>
  </Struct>

  <!-- Makes the player walk to a place. -->
  <Struct Name="PathfindTo" Opcode="0x38" Direction="to_client">
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i16"/>
  </Struct>

  <!-- Makes one mobile follow another. ClassicUO ignores it. -->
  <Struct Name="FollowMobile" Opcode="0x15" Direction="to_client">
    <Data ElementName="leader_serial" Type="u32"/>
    <Data ElementName="follower_serial" Type="u32"/>
  </Struct>

  <!-- How fast the player may move. -->
  <Enum Name="Speed">
    <Value Name="normal" Is="0"/>
    <Value Name="mounted" Is="1"/> <!-- as fast as on a mount -->
    <Value Name="walk_only" Is="2"/>
    <Value Name="mounted_walk_only" Is="3"/>
  </Enum>

  <!-- Changes the player's speed. -->
  <Struct Name="SpeedMode" Opcode="0xBF" Subcommand="0x26" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="mode" Type="u8" Enum="Speed"/>
  </Struct>

  <!-- A gargoyle takes off or lands. Servers do not read its body. -->
  <Struct Name="ToggleFlyingRequest" Opcode="0xBF" Subcommand="0x32" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data Type="group" Tolerant="true">
      <Data ElementName="unknown1" Type="u16" Default="1"/>
      <Data ElementName="unknown2" Type="u32"/>
    </Data>
  </Struct>
</Protocol>
