<Protocol Name="uo">
  <!-- Names for the values of fields. Other values occur too, and are no error. -->

  <!-- Where a mobile faces or goes. -->
  <Flags Name="Direction">
    <Value Name="north" Is="0" Mask="7"/>
    <Value Name="north_east" Is="1" Mask="7"/>
    <Value Name="east" Is="2" Mask="7"/>
    <Value Name="south_east" Is="3" Mask="7"/>
    <Value Name="south" Is="4" Mask="7"/>
    <Value Name="south_west" Is="5" Mask="7"/>
    <Value Name="west" Is="6" Mask="7"/>
    <Value Name="north_west" Is="7" Mask="7"/>
    <Value Name="running" Is="0x80"/>
  </Flags>

  <!-- How a mobile stands to the player, which gives its name a colour. -->
  <Enum Name="Notoriety">
    <Value Name="unknown" Is="0"/>
    <Value Name="innocent" Is="1"/> <!-- blue -->
    <Value Name="ally" Is="2"/> <!-- green -->
    <Value Name="attackable" Is="3"/> <!-- grey -->
    <Value Name="criminal" Is="4"/> <!-- grey -->
    <Value Name="enemy" Is="5"/> <!-- orange -->
    <Value Name="murderer" Is="6"/> <!-- red -->
    <Value Name="invulnerable" Is="7"/> <!-- yellow -->
  </Enum>

  <!-- The state of a mobile or an item. An item has only movable and hidden. -->
  <Flags Name="ObjectFlags">
    <Value Name="frozen" Is="0x01"/>
    <Value Name="female" Is="0x02"/>
    <Value Name="poisoned_or_flying" Is="0x04"/> <!-- poisoned below client 7.0.0.0, and flying from then on -->
    <Value Name="yellow_bar" Is="0x08"/>
    <Value Name="ignores_mobiles" Is="0x10"/> <!-- it walks through them -->
    <Value Name="movable" Is="0x20"/>
    <Value Name="war_mode" Is="0x40"/>
    <Value Name="hidden" Is="0x80"/>
  </Flags>

  <!-- Where a mobile wears or keeps an item. -->
  <Enum Name="Layer">
    <Value Name="none" Is="0"/>
    <Value Name="one_handed" Is="1"/>
    <Value Name="two_handed" Is="2"/> <!-- also a shield -->
    <Value Name="shoes" Is="3"/>
    <Value Name="pants" Is="4"/>
    <Value Name="shirt" Is="5"/>
    <Value Name="helmet" Is="6"/>
    <Value Name="gloves" Is="7"/>
    <Value Name="ring" Is="8"/>
    <Value Name="talisman" Is="9"/>
    <Value Name="neck" Is="10"/>
    <Value Name="hair" Is="11"/>
    <Value Name="waist" Is="12"/>
    <Value Name="inner_torso" Is="13"/>
    <Value Name="bracelet" Is="14"/>
    <Value Name="face" Is="15"/>
    <Value Name="beard" Is="16"/>
    <Value Name="middle_torso" Is="17"/>
    <Value Name="earrings" Is="18"/>
    <Value Name="arms" Is="19"/>
    <Value Name="cloak" Is="20"/>
    <Value Name="backpack" Is="21"/>
    <Value Name="outer_torso" Is="22"/>
    <Value Name="outer_legs" Is="23"/>
    <Value Name="inner_legs" Is="24"/>
    <Value Name="mount" Is="25"/>
    <Value Name="vendor_stock" Is="26"/>
    <Value Name="vendor_resale" Is="27"/>
    <Value Name="vendor_purchases" Is="28"/>
    <Value Name="bank" Is="29"/>
  </Enum>

  <!-- How a line of text is shown, and who hears it. -->
  <Flags Name="MessageType">
    <Value Name="speech" Is="0" Mask="0x3F"/>
    <Value Name="system" Is="1" Mask="0x3F"/>
    <Value Name="emote" Is="2" Mask="0x3F"/>
    <Value Name="limited_spell" Is="3" Mask="0x3F"/>
    <Value Name="label" Is="6" Mask="0x3F"/>
    <Value Name="focus" Is="7" Mask="0x3F"/>
    <Value Name="whisper" Is="8" Mask="0x3F"/>
    <Value Name="yell" Is="9" Mask="0x3F"/>
    <Value Name="spell" Is="10" Mask="0x3F"/>
    <Value Name="guild" Is="13" Mask="0x3F"/>
    <Value Name="alliance" Is="14" Mask="0x3F"/>
    <Value Name="command" Is="15" Mask="0x3F"/>
    <Value Name="game_master" Is="16" Mask="0x3F"/>
    <Value Name="keywords" Is="0xC0"/> <!-- only a client sets these bits -->
  </Flags>

  <!-- The facets of the world. -->
  <Enum Name="Map">
    <Value Name="felucca" Is="0"/>
    <Value Name="trammel" Is="1"/>
    <Value Name="ilshenar" Is="2"/>
    <Value Name="malas" Is="3"/>
    <Value Name="tokuno" Is="4"/>
    <Value Name="ter_mur" Is="5"/>
  </Enum>

  <!-- The look of the landscape. -->
  <Enum Name="Season">
    <Value Name="spring" Is="0"/>
    <Value Name="summer" Is="1"/>
    <Value Name="autumn" Is="2"/>
    <Value Name="winter" Is="3"/>
    <Value Name="desolation" Is="4"/>
  </Enum>

  <!-- What falls from the sky. -->
  <Enum Name="Weather">
    <Value Name="rain" Is="0"/>
    <Value Name="storm" Is="1"/>
    <Value Name="snow" Is="2"/>
    <Value Name="storm_brewing" Is="3"/>
    <Value Name="no_effect" Is="0xFE"/> <!-- the same as none -->
    <Value Name="none" Is="0xFF"/>
  </Enum>

  <!-- How an effect is placed. -->
  <Enum Name="EffectType">
    <Value Name="moving" Is="0"/>
    <Value Name="lightning" Is="1"/>
    <Value Name="at_place" Is="2"/>
    <Value Name="on_source" Is="3"/>
    <Value Name="screen_fade" Is="4"/>
  </Enum>

  <!-- The graphic of an effect whose type is screen_fade. -->
  <Enum Name="ScreenFade">
    <Value Name="out" Is="0"/>
    <Value Name="in" Is="1"/>
    <Value Name="light_flash" Is="2"/>
    <Value Name="in_and_out" Is="3"/>
    <Value Name="dark_flash" Is="4"/>
  </Enum>

  <!-- How an effect is blended with the scene. -->
  <Enum Name="RenderMode">
    <Value Name="normal" Is="0"/>
    <Value Name="multiply" Is="1"/>
    <Value Name="screen" Is="2"/>
    <Value Name="screen_more" Is="3"/>
    <Value Name="screen_less" Is="4"/>
    <Value Name="half_transparent" Is="5"/>
    <Value Name="blue_shadow" Is="6"/>
    <Value Name="red_screen" Is="7"/>
  </Enum>

  <!-- The part of a body that particles come from. -->
  <Enum Name="EffectLayer">
    <Value Name="head" Is="0"/>
    <Value Name="right_hand" Is="1"/>
    <Value Name="left_hand" Is="2"/>
    <Value Name="waist" Is="3"/>
    <Value Name="left_foot" Is="4"/>
    <Value Name="right_foot" Is="5"/>
    <Value Name="between_feet" Is="7"/>
  </Enum>

  <!-- The expansions and extras that an account has. -->
  <Flags Name="Feature">
    <Value Name="second_age" Is="0x01"/>
    <Value Name="renaissance" Is="0x02"/>
    <Value Name="third_dawn" Is="0x04"/>
    <Value Name="blackthorns_revenge" Is="0x08"/>
    <Value Name="age_of_shadows" Is="0x10"/>
    <Value Name="sixth_slot" Is="0x20"/>
    <Value Name="samurai_empire" Is="0x40"/>
    <Value Name="mondains_legacy" Is="0x80"/>
    <Value Name="eighth_age" Is="0x100"/>
    <Value Name="ninth_age" Is="0x200"/>
    <Value Name="tenth_age" Is="0x400"/>
    <Value Name="more_storage" Is="0x800"/>
    <Value Name="seventh_slot" Is="0x1000"/>
    <Value Name="role_play_faces" Is="0x2000"/>
    <Value Name="trial_account" Is="0x4000"/>
    <Value Name="live_account" Is="0x8000"/>
    <Value Name="stygian_abyss" Is="0x10000"/>
    <Value Name="high_seas" Is="0x20000"/>
    <Value Name="gothic_tiles" Is="0x40000"/>
    <Value Name="rustic_tiles" Is="0x80000"/>
    <Value Name="jungle_tiles" Is="0x100000"/>
    <Value Name="shadowguard_tiles" Is="0x200000"/>
    <Value Name="time_of_legends" Is="0x400000"/>
    <Value Name="endless_journey" Is="0x800000"/>
  </Flags>

  <!-- What a shard allows, as it says with the list of characters. -->
  <Flags Name="ShardFlags">
    <Value Name="overwrite_configuration" Is="0x02"/> <!-- the client then also asks before it logs out -->
    <Value Name="one_slot" Is="0x04"/>
    <Value Name="context_menus" Is="0x08"/>
    <Value Name="slot_limit" Is="0x10"/>
    <Value Name="age_of_shadows" Is="0x20"/>
    <Value Name="sixth_slot" Is="0x40"/>
    <Value Name="samurai_empire" Is="0x80"/>
    <Value Name="mondains_legacy" Is="0x100"/>
    <Value Name="kingdom_reborn" Is="0x200"/>
    <Value Name="client_type_3d" Is="0x400"/>
    <Value Name="seventh_slot" Is="0x1000"/>
    <Value Name="new_movement" Is="0x4000"/>
    <Value Name="new_felucca_areas" Is="0x8000"/>
  </Flags>

  <!-- The maps that a client has, and its kind. -->
  <Flags Name="ClientFlags">
    <Value Name="felucca" Is="0x01"/>
    <Value Name="trammel" Is="0x02"/>
    <Value Name="ilshenar" Is="0x04"/>
    <Value Name="malas" Is="0x08"/>
    <Value Name="tokuno" Is="0x10"/>
    <Value Name="ter_mur" Is="0x20"/>
    <Value Name="kingdom_reborn" Is="0x40"/>
    <Value Name="third_dawn" Is="0x100"/>
  </Flags>

  <!-- The template of a new character. -->
  <Enum Name="Profession">
    <Value Name="custom" Is="0"/>
    <Value Name="warrior" Is="1"/>
    <Value Name="mage" Is="2"/>
    <Value Name="blacksmith" Is="3"/>
    <Value Name="necromancer" Is="4"/>
    <Value Name="paladin" Is="5"/>
    <Value Name="samurai" Is="6"/>
    <Value Name="ninja" Is="7"/>
  </Enum>

  <!-- The body of a new character, from client 7.0.0.0 on. Servers take 0 and 1 as human too. -->
  <Enum Name="GenderRace">
    <Value Name="human_male" Is="2"/>
    <Value Name="human_female" Is="3"/>
    <Value Name="elf_male" Is="4"/>
    <Value Name="elf_female" Is="5"/>
    <Value Name="gargoyle_male" Is="6"/>
    <Value Name="gargoyle_female" Is="7"/>
  </Enum>

  <!-- The race of a player. -->
  <Enum Name="Race">
    <Value Name="human" Is="1"/>
    <Value Name="elf" Is="2"/>
    <Value Name="gargoyle" Is="3"/>
    <Value Name="none" Is="0xFF"/> <!-- closes the window of RaceChanger -->
  </Enum>

  <!-- What GetPlayerStatus asks for. -->
  <Enum Name="StatusRequest">
    <Value Name="status" Is="4"/> <!-- answered by PlayerStatus -->
    <Value Name="skills" Is="5"/> <!-- answered by SkillList -->
  </Enum>

  <!-- How much a SkillList holds. -->
  <Enum Name="SkillListType">
    <Value Name="all" Is="0x00"/>
    <Value Name="all_with_caps" Is="0x02"/>
    <Value Name="one_with_cap" Is="0xDF"/>
    <Value Name="one" Is="0xFF"/>
  </Enum>

  <!-- Which way a skill or stat may change. -->
  <Enum Name="Lock">
    <Value Name="up" Is="0"/>
    <Value Name="down" Is="1"/>
    <Value Name="locked" Is="2"/>
  </Enum>

  <!-- The three stats of a mobile. -->
  <Enum Name="Stat">
    <Value Name="strength" Is="0"/>
    <Value Name="dexterity" Is="1"/>
    <Value Name="intelligence" Is="2"/>
  </Enum>

  <!-- The skills, counted from 0. -->
  <Enum Name="Skill">
    <Value Name="alchemy" Is="0"/>
    <Value Name="anatomy" Is="1"/>
    <Value Name="animal_lore" Is="2"/>
    <Value Name="item_identification" Is="3"/>
    <Value Name="arms_lore" Is="4"/>
    <Value Name="parrying" Is="5"/>
    <Value Name="begging" Is="6"/>
    <Value Name="blacksmithy" Is="7"/>
    <Value Name="fletching" Is="8"/>
    <Value Name="peacemaking" Is="9"/>
    <Value Name="camping" Is="10"/>
    <Value Name="carpentry" Is="11"/>
    <Value Name="cartography" Is="12"/>
    <Value Name="cooking" Is="13"/>
    <Value Name="detect_hidden" Is="14"/>
    <Value Name="discordance" Is="15"/>
    <Value Name="evaluate_intelligence" Is="16"/>
    <Value Name="healing" Is="17"/>
    <Value Name="fishing" Is="18"/>
    <Value Name="forensics" Is="19"/>
    <Value Name="herding" Is="20"/>
    <Value Name="hiding" Is="21"/>
    <Value Name="provocation" Is="22"/>
    <Value Name="inscription" Is="23"/>
    <Value Name="lockpicking" Is="24"/>
    <Value Name="magery" Is="25"/>
    <Value Name="magic_resistance" Is="26"/>
    <Value Name="tactics" Is="27"/>
    <Value Name="snooping" Is="28"/>
    <Value Name="musicianship" Is="29"/>
    <Value Name="poisoning" Is="30"/>
    <Value Name="archery" Is="31"/>
    <Value Name="spirit_speak" Is="32"/>
    <Value Name="stealing" Is="33"/>
    <Value Name="tailoring" Is="34"/>
    <Value Name="animal_taming" Is="35"/>
    <Value Name="taste_identification" Is="36"/>
    <Value Name="tinkering" Is="37"/>
    <Value Name="tracking" Is="38"/>
    <Value Name="veterinary" Is="39"/>
    <Value Name="swords" Is="40"/>
    <Value Name="maces" Is="41"/>
    <Value Name="fencing" Is="42"/>
    <Value Name="wrestling" Is="43"/>
    <Value Name="lumberjacking" Is="44"/>
    <Value Name="mining" Is="45"/>
    <Value Name="meditation" Is="46"/>
    <Value Name="stealth" Is="47"/>
    <Value Name="remove_trap" Is="48"/>
    <Value Name="necromancy" Is="49"/>
    <Value Name="focus" Is="50"/>
    <Value Name="chivalry" Is="51"/>
    <Value Name="bushido" Is="52"/>
    <Value Name="ninjitsu" Is="53"/>
    <Value Name="spellweaving" Is="54"/>
    <Value Name="mysticism" Is="55"/>
    <Value Name="imbuing" Is="56"/>
    <Value Name="throwing" Is="57"/>
  </Enum>

  <!-- What an ObjectInformation shows. -->
  <Enum Name="ObjectType">
    <Value Name="item" Is="0"/>
    <Value Name="mobile" Is="1"/>
    <Value Name="multi" Is="2"/> <!-- a house or a boat -->
  </Enum>

  <!-- What a target cursor picks. -->
  <Enum Name="TargetType">
    <Value Name="object" Is="0"/>
    <Value Name="location" Is="1"/>
  </Enum>

  <!-- What the action behind a target cursor will do. -->
  <Enum Name="CursorType">
    <Value Name="neutral" Is="0"/>
    <Value Name="harmful" Is="1"/>
    <Value Name="helpful" Is="2"/>
    <Value Name="cancel" Is="3"/>
  </Enum>

  <!-- The state of a paperdoll. -->
  <Flags Name="PaperdollFlags">
    <Value Name="war_mode" Is="0x01"/>
    <Value Name="can_lift" Is="0x02"/> <!-- the player may take its items -->
  </Flags>

  <!-- The look of an entry of a context menu. -->
  <Flags Name="PopupFlags">
    <Value Name="disabled" Is="0x01"/>
    <Value Name="arrow" Is="0x02"/>
    <Value Name="highlighted" Is="0x04"/>
    <Value Name="colored" Is="0x20"/>
  </Flags>

  <!-- What a player asks of the party. -->
  <Enum Name="PartyCommand">
    <Value Name="add" Is="1"/>
    <Value Name="remove" Is="2"/>
    <Value Name="tell_one" Is="3"/>
    <Value Name="tell_all" Is="4"/>
    <Value Name="allow_looting" Is="6"/>
    <Value Name="accept" Is="8"/>
    <Value Name="decline" Is="9"/>
  </Enum>

  <!-- What a server says of the party. -->
  <Enum Name="PartyEvent">
    <Value Name="members" Is="1"/>
    <Value Name="member_removed" Is="2"/>
    <Value Name="private_message" Is="3"/>
    <Value Name="party_message" Is="4"/>
    <Value Name="invitation" Is="7"/>
  </Enum>

  <!-- What a player asks of the chat. -->
  <Enum Name="ChatAction">
    <Value Name="change_password" Is="0x41"/>
    <Value Name="leave_channel" Is="0x43"/>
    <Value Name="leave_chat" Is="0x58"/>
    <Value Name="say" Is="0x61"/>
    <Value Name="join" Is="0x62"/>
    <Value Name="create" Is="0x63"/>
    <Value Name="rename_channel" Is="0x64"/>
    <Value Name="private_message" Is="0x65"/>
    <Value Name="ignore_on" Is="0x66"/>
    <Value Name="ignore_off" Is="0x67"/>
    <Value Name="ignore_toggle" Is="0x68"/>
    <Value Name="voice_on" Is="0x69"/>
    <Value Name="voice_off" Is="0x6A"/>
    <Value Name="voice_toggle" Is="0x6B"/>
    <Value Name="moderator_on" Is="0x6C"/>
    <Value Name="moderator_off" Is="0x6D"/>
    <Value Name="moderator_toggle" Is="0x6E"/>
    <Value Name="private_messages_on" Is="0x6F"/>
    <Value Name="private_messages_off" Is="0x70"/>
    <Value Name="private_messages_toggle" Is="0x71"/>
    <Value Name="show_name_on" Is="0x72"/>
    <Value Name="show_name_off" Is="0x73"/>
    <Value Name="show_name_toggle" Is="0x74"/>
    <Value Name="who_is" Is="0x75"/>
    <Value Name="kick" Is="0x76"/>
    <Value Name="default_voice_on" Is="0x77"/>
    <Value Name="default_voice_off" Is="0x78"/>
    <Value Name="default_voice_toggle" Is="0x79"/>
    <Value Name="emote" Is="0x7A"/>
  </Enum>
</Protocol>
