<Protocol Name="uo">
  <!-- Fighting, dying, spells and skills. -->

  <!-- Asks to go to war, or with 0 to peace. -->
  <Struct Name="WarModeRequest" Opcode="0x72" Direction="to_server">
    <Data ElementName="war_mode" Type="u8"/>
    <Data ElementName="unknown1" Type="u8" Default="0x32"/>
    <Data Type="pad" Length="2"/>
  </Struct>

  <!-- Puts the player at war, or with 0 at peace. -->
  <Struct Name="WarModeStatus" Opcode="0x72" Direction="to_client">
    <Data ElementName="war_mode" Type="u8"/>
    <Data ElementName="unknown1" Type="u8"/>
    <Data ElementName="unknown2" Type="u8" Default="0x32"/>
    <Data ElementName="unknown3" Type="u8"/>
  </Struct>

  <!-- Asks to attack a mobile. -->
  <Struct Name="AttackRequest" Opcode="0x05" Direction="to_server">
    <Data ElementName="serial" Type="u32"/>
  </Struct>

  <!-- The player's opponent. -->
  <Struct Name="AttackTarget" Opcode="0xAA" Direction="to_client">
    <Data ElementName="serial" Type="u32"/> <!-- 0 for none -->
  </Struct>

  <!-- One mobile strikes at another. -->
  <Struct Name="Swing" Opcode="0x2F" Direction="to_client">
    <Data ElementName="unknown1" Type="u8"/>
    <Data ElementName="attacker_serial" Type="u32"/>
    <Data ElementName="defender_serial" Type="u32"/>
  </Struct>

  <!-- Shows the damage that a mobile took, from client 5.0.0.0 on. -->
  <Struct Name="Damage" ClientVersion="5.0.0.0" Opcode="0x0B" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="amount" Type="u16"/>
  </Struct>

  <!-- Damage for clients below 5.0.0.0. -->
  <Struct Name="DamageOld" Opcode="0xBF" Subcommand="0x22" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="unknown1" Type="u8" Default="1"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="amount" Type="u8"/>
  </Struct>

  <!-- Readies the wrestling move that disarms. ClassicUO swaps its name with that of StunRequest. -->
  <Struct Name="DisarmRequest" Opcode="0xBF" Subcommand="0x09" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
  </Struct>

  <!-- Readies the wrestling move that stuns. -->
  <Struct Name="StunRequest" Opcode="0xBF" Subcommand="0x0A" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
  </Struct>

  <!-- The special moves of weapons. -->
  <Enum Name="WeaponAbility">
    <Value Name="none" Is="0"/>
    <Value Name="armor_ignore" Is="1"/>
    <Value Name="bleed_attack" Is="2"/>
    <Value Name="concussion_blow" Is="3"/>
    <Value Name="crushing_blow" Is="4"/>
    <Value Name="disarm" Is="5"/>
    <Value Name="dismount" Is="6"/>
    <Value Name="double_strike" Is="7"/>
    <Value Name="infectious_strike" Is="8"/>
    <Value Name="mortal_strike" Is="9"/>
    <Value Name="moving_shot" Is="10"/>
    <Value Name="paralyzing_blow" Is="11"/>
    <Value Name="shadow_strike" Is="12"/>
    <Value Name="whirlwind_attack" Is="13"/>
    <Value Name="riding_swipe" Is="14"/>
    <Value Name="frenzied_whirlwind" Is="15"/>
    <Value Name="block" Is="16"/>
    <Value Name="defense_mastery" Is="17"/>
    <Value Name="nerve_strike" Is="18"/>
    <Value Name="talon_strike" Is="19"/>
    <Value Name="feint" Is="20"/>
    <Value Name="dual_wield" Is="21"/>
    <Value Name="double_shot" Is="22"/>
    <Value Name="armor_pierce" Is="23"/>
    <Value Name="bladeweave" Is="24"/>
    <Value Name="force_arrow" Is="25"/>
    <Value Name="lightning_arrow" Is="26"/>
    <Value Name="psychic_attack" Is="27"/>
    <Value Name="serpent_arrow" Is="28"/>
    <Value Name="force_of_nature" Is="29"/>
    <Value Name="infused_throw" Is="30"/>
    <Value Name="mystic_arc" Is="31"/>
  </Enum>

  <!-- Ends the special move that a WeaponAbilityRequest readied. -->
  <Struct Name="ClearWeaponAbility" Opcode="0xBF" Subcommand="0x21" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
  </Struct>

  <!-- A mobile dies. -->
  <Struct Name="DeathAnimation" Opcode="0xAF" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="corpse_serial" Type="u32"/> <!-- 0 if it leaves none -->
    <Data ElementName="running" Type="u32"/> <!-- 1 to fall forward -->
  </Struct>

  <!-- What a DeathScreen or its answer says. ClassicUO shows the screen for any value but 1. -->
  <Enum Name="DeathAction">
    <Value Name="dead" Is="0"/>
    <Value Name="ghost" Is="2"/> <!-- ServUO sends it for a return to life -->
  </Enum>

  <!-- Tells the player of their death. -->
  <Struct Name="DeathScreen" Opcode="0x2C" Direction="to_client">
    <Data ElementName="action" Type="u8" Enum="DeathAction"/>
  </Struct>

  <!-- Answers a DeathScreen. -->
  <Struct Name="DeathStatusResponse" Opcode="0x2C" Direction="to_server">
    <Data ElementName="action" Type="u8" Enum="DeathAction" Default="ghost"/>
  </Struct>

  <!-- The number of the first spell of each school. -->
  <Enum Name="FirstSpell">
    <Value Name="magery" Is="1"/> <!-- to 64 -->
    <Value Name="necromancy" Is="101"/> <!-- to 117 -->
    <Value Name="chivalry" Is="201"/> <!-- to 210 -->
    <Value Name="bushido" Is="401"/> <!-- to 406 -->
    <Value Name="ninjitsu" Is="501"/> <!-- to 508 -->
    <Value Name="spellweaving" Is="601"/> <!-- to 616 -->
    <Value Name="mysticism" Is="678"/> <!-- to 693 -->
    <Value Name="masteries" Is="701"/> <!-- to 745 -->
  </Enum>

  <!-- The spells in a book. The two halves make one mask, whose bit 0 is first_spell. -->
  <Struct Name="SpellbookContent" Opcode="0xBF" Subcommand="0x1B" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="format" Type="u16" Default="1"/>
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="first_spell" Type="u16" Enum="FirstSpell"/>
    <Data ElementName="spells_low" Type="u32" ByteOrder="little"/>
    <Data ElementName="spells_high" Type="u32" ByteOrder="little"/>
  </Struct>

  <!-- Whether a CastSpellRequest names a book. -->
  <Enum Name="BookMode">
    <Value Name="named" Is="1"/>
    <Value Name="none" Is="2"/>
  </Enum>

  <!-- Casts a spell, from client 6.0.14.2 on. -->
  <Struct Name="CastSpellRequest" Opcode="0xBF" Subcommand="0x1C" Direction="to_server" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="book_mode" Type="u16" Enum="BookMode" Default="none"/>
    <Data ElementName="book_serial" Type="u32" If="book_mode == 1"/>
    <Data ElementName="spell_id" Type="u16"/> <!-- counted from 1 -->
  </Struct>

  <!-- Lights the icon of a spell, or dims it. -->
  <Struct Name="ToggleSpecialMove" Opcode="0xBF" Subcommand="0x25" Direction="to_client" Length="variable">
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="spell_id" Type="u16"/> <!-- counted from 1 -->
    <Data ElementName="active" Type="u8"/>
  </Struct>

  <!-- What a TextCommandRequest asks for, and what its text then holds. -->
  <Enum Name="TextCommand">
    <Value Name="use_skill" Is="0x24"/> <!-- the skill, and 0 -->
    <Value Name="cast_from_book" Is="0x27"/> <!-- the spell, and the serial of the book -->
    <Value Name="use_scroll" Is="0x2F"/> <!-- its serial, and perhaps a target -->
    <Value Name="open_spellbook" Is="0x43"/>
    <Value Name="cast" Is="0x56"/> <!-- the spell, below client 6.0.14.2 -->
    <Value Name="open_door" Is="0x58"/> <!-- nothing -->
    <Value Name="gesture" Is="0xC7"/> <!-- bow or salute -->
    <Value Name="invoke_virtue" Is="0xF4"/> <!-- a Virtue -->
  </Enum>

  <!-- The virtues that a TextCommandRequest can invoke. -->
  <Enum Name="Virtue">
    <Value Name="honor" Is="1"/>
    <Value Name="sacrifice" Is="2"/>
    <Value Name="valor" Is="3"/>
  </Enum>

  <!-- The byte with which ClassicUO asks to open a spellbook. -->
  <Enum Name="SpellbookKind">
    <Value Name="magery" Is="0"/>
    <Value Name="necromancy" Is="1"/>
    <Value Name="chivalry" Is="2"/>
    <Value Name="bushido" Is="4"/>
    <Value Name="ninjitsu" Is="5"/>
    <Value Name="spellweaving" Is="6"/>
    <Value Name="mysticism" Is="7"/>
    <Value Name="masteries" Is="8"/>
  </Enum>

  <!-- Uses a skill, a spell or a macro. -->
  <Struct Name="TextCommandRequest" Opcode="0x12" Direction="to_server" Length="variable">
    <Data ElementName="command" Type="u8" Enum="TextCommand"/>
    <Data ElementName="text" Type="text" Terminated="true" Tolerant="true" If="command != 0x43"/> <!-- decimal numbers, with a space between them -->
    <Data ElementName="book" Type="bytes" If="command == 0x43"/> <!-- a SpellbookKind, or from other clients a number as text -->
  </Struct>
</Protocol>
