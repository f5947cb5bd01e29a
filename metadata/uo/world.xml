<Protocol Name="uo">
  <!-- Movement, mobiles, surroundings and effects. Serials below 0x40000000 are mobiles, and the rest items. -->

  <Struct Name="MoveRequest" Opcode="0x02" Direction="to_server">
    <Data ElementName="direction" Type="u8" Enum="Direction"/>
    <Data ElementName="sequence" Type="u8"/>
    <Data ElementName="fast_walk_key" Type="u32"/>
  </Struct>

  <Struct Name="MoveConfirm" Opcode="0x22" Direction="to_client">
    <Data ElementName="sequence" Type="u8"/>
    <Data ElementName="notoriety" Type="u8" Enum="Notoriety"/>
  </Struct>

  <Struct Name="MoveDeny" Opcode="0x21" Direction="to_client">
    <Data ElementName="sequence" Type="u8"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="direction" Type="u8" Enum="Direction"/>
    <Data ElementName="z" Type="i8"/>
  </Struct>

  <Struct Name="ResyncRequest" Opcode="0x22" Direction="to_server">
    <Data Type="pad" Length="2"/>
  </Struct>

  <Struct Name="ClientViewRange" Opcode="0xC8">
    <Data ElementName="range" Type="u8"/> <!-- in tiles -->
  </Struct>

  <Struct Name="ServerChange" Opcode="0x76" Direction="to_client">
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i16"/>
    <Data ElementName="unknown1" Type="u8"/>
    <Data ElementName="boundary_x" Type="u16"/>
    <Data ElementName="boundary_y" Type="u16"/>
    <Data ElementName="map_width" Type="u16"/>
    <Data ElementName="map_height" Type="u16"/>
  </Struct>

  <Struct Name="DrawPlayer" Opcode="0x20" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="body" Type="u16"/>
    <Data ElementName="body_offset" Type="u8"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="flags" Type="u8" Enum="ObjectFlags"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="unknown1" Type="u16"/>
    <Data ElementName="direction" Type="u8" Enum="Direction"/>
    <Data ElementName="z" Type="i8"/>
  </Struct>

  <Struct Name="MobileIncoming" Opcode="0x78" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="body" Type="u16"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i8"/>
    <Data ElementName="direction" Type="u8" Enum="Direction"/>
    <Data ElementName="hue" Type="u16"/>
    <Data ElementName="flags" Type="u8" Enum="ObjectFlags"/>
    <Data ElementName="notoriety" Type="u8" Enum="Notoriety"/>
    <Data ElementName="items" Type="array" Until="0"> <!-- what it wears -->
      <Data ElementName="serial" Type="u32"/>
      <Data ElementName="graphic" Type="u16"/>
      <Data ElementName="layer" Type="u8" Enum="Layer"/>
      <Data ElementName="hue" Type="u16" If="client >= 7.0.33.1 or graphic has 0x8000"/>
    </Data>
  </Struct>

  <Struct Name="GetPlayerStatus" Opcode="0x34" Direction="to_server">
    <Data ElementName="pattern" Type="u32" Default="0xEDEDEDED"/>
    <Data ElementName="request_type" Type="u8" Enum="StatusRequest"/>
    <Data ElementName="serial" Type="u32"/>
  </Struct>

  <!-- The level, and not the client version, says how much follows. -->
  <Struct Name="PlayerStatus" Opcode="0x11" Direction="to_client" Length="variable">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="name" Type="text" Length="30"/>
    <Data ElementName="hits" Type="u16"/>
    <Data ElementName="max_hits" Type="u16"/>
    <Data ElementName="can_rename" Type="u8"/>
    <Data ElementName="level" Type="u8"/>
    <Data Type="group" Tolerant="true"> <!-- Sphere and others send less than the level promises -->
      <Data Type="group" If="level >= 1">
        <Data ElementName="female" Type="u8"/>
        <Data ElementName="strength" Type="u16"/>
        <Data ElementName="dexterity" Type="u16"/>
        <Data ElementName="intelligence" Type="u16"/>
        <Data ElementName="stamina" Type="u16"/>
        <Data ElementName="max_stamina" Type="u16"/>
        <Data ElementName="mana" Type="u16"/>
        <Data ElementName="max_mana" Type="u16"/>
        <Data ElementName="gold" Type="u32"/>
        <Data ElementName="physical_resist" Type="i16"/>
        <Data ElementName="weight" Type="u16"/>
      </Data>
      <Data Type="group" If="level >= 5">
        <Data ElementName="max_weight" Type="u16"/>
        <Data ElementName="race" Type="u8" Enum="Race"/>
      </Data>
      <Data Type="group" If="level >= 3">
        <Data ElementName="stat_cap" Type="u16"/>
        <Data ElementName="followers" Type="u8"/>
        <Data ElementName="max_followers" Type="u8"/>
      </Data>
      <Data Type="group" If="level >= 4">
        <Data ElementName="fire_resist" Type="i16"/>
        <Data ElementName="cold_resist" Type="i16"/>
        <Data ElementName="poison_resist" Type="i16"/>
        <Data ElementName="energy_resist" Type="i16"/>
        <Data ElementName="luck" Type="u16"/>
        <Data ElementName="damage_min" Type="u16"/>
        <Data ElementName="damage_max" Type="u16"/>
        <Data ElementName="tithing_points" Type="u32"/>
      </Data>
      <Data Type="group" If="level >= 6">
        <Data ElementName="max_physical_resist" Type="i16"/>
        <Data ElementName="max_fire_resist" Type="i16"/>
        <Data ElementName="max_cold_resist" Type="i16"/>
        <Data ElementName="max_poison_resist" Type="i16"/>
        <Data ElementName="max_energy_resist" Type="i16"/>
        <Data ElementName="defense_chance_increase" Type="i16"/>
        <Data ElementName="max_defense_chance_increase" Type="i16"/>
        <Data ElementName="hit_chance_increase" Type="i16"/>
        <Data ElementName="swing_speed_increase" Type="i16"/>
        <Data ElementName="damage_increase" Type="i16"/>
        <Data ElementName="lower_reagent_cost" Type="i16"/>
        <Data ElementName="spell_damage_increase" Type="i16"/>
        <Data ElementName="faster_cast_recovery" Type="i16"/>
        <Data ElementName="faster_casting" Type="i16"/>
        <Data ElementName="lower_mana_cost" Type="i16"/>
      </Data>
    </Data>
  </Struct>

  <!-- Skill values count tenths. -->
  <Struct Name="SkillList" Opcode="0x3A" Direction="to_client" Length="variable">
    <Data ElementName="list_type" Type="u8" Enum="SkillListType"/>
    <Data ElementName="skills" Type="array" Until="0" Tolerant="true" If="list_type in 0x00, 0x02"> <!-- POL can leave out the final 0 -->
      <Data ElementName="skill_id" Type="u16"/> <!-- counted from 1 -->
      <Data ElementName="value" Type="u16"/>
      <Data ElementName="base" Type="u16"/>
      <Data ElementName="lock" Type="u8" Enum="Lock"/>
      <Data ElementName="cap" Type="u16" If="list_type == 0x02"/>
    </Data>
    <Data Type="group" If="list_type in 0xDF, 0xFF">
      <Data ElementName="skill_id" Type="u16" Enum="Skill"/>
      <Data ElementName="value" Type="u16"/>
      <Data ElementName="base" Type="u16"/>
      <Data ElementName="lock" Type="u8" Enum="Lock"/>
    </Data>
    <Data ElementName="cap" Type="u16" If="list_type == 0xDF"/>
  </Struct>

  <Struct Name="SkillLockChange" Opcode="0x3A" Direction="to_server" Length="variable">
    <Data ElementName="skill_id" Type="u16" Enum="Skill"/>
    <Data ElementName="lock" Type="u8" Enum="Lock"/>
  </Struct>

  <Struct Name="SetTime" Opcode="0x5B" Direction="to_client">
    <Data ElementName="hour" Type="u8"/>
    <Data ElementName="minute" Type="u8"/>
    <Data ElementName="second" Type="u8"/>
  </Struct>

  <!-- Clients know this packet from 7.0.9.0 on. -->
  <Struct Name="TimeSyncResponse" Opcode="0xF2" Direction="to_client">
    <Data ElementName="tick1" Type="u64"/>
    <Data ElementName="tick2" Type="u64"/>
    <Data ElementName="tick3" Type="u64"/>
  </Struct>

  <!-- Moongate's 13-byte form. No client frames it, so only its name chooses it. -->
  <Struct Name="TimeSyncResponseMoongate" Opcode="0xF2" Direction="to_client" Dispatch="false">
    <Data ElementName="tick1" Type="u32"/>
    <Data ElementName="tick2" Type="u32"/>
    <Data ElementName="tick3" Type="u32"/>
  </Struct>

  <Struct Name="Season" Opcode="0xBC" Direction="to_client">
    <Data ElementName="season" Type="u8" Enum="Season"/>
    <Data ElementName="play_sound" Type="u8"/>
  </Struct>

  <Struct Name="SetWeather" Opcode="0x65" Direction="to_client">
    <Data ElementName="weather_type" Type="u8" Enum="Weather"/>
    <Data ElementName="effect_count" Type="u8"/>
    <Data ElementName="temperature" Type="u8"/>
  </Struct>

  <Struct Name="OverallLightLevel" Opcode="0x4F" Direction="to_client">
    <Data ElementName="level" Type="u8"/> <!-- 0 to 30 -->
  </Struct>

  <Struct Name="PersonalLightLevel" Opcode="0x4E" Direction="to_client">
    <Data ElementName="serial" Type="u32"/>
    <Data ElementName="level" Type="u8"/>
  </Struct>

  <Struct Name="SetMusic" Opcode="0x6D" Direction="to_client">
    <Data ElementName="music_id" Type="u16"/> <!-- 0x1FFF for silence -->
  </Struct>

  <Struct Name="PlaySoundEffect" Opcode="0x54" Direction="to_client">
    <Data ElementName="mode" Type="u8" Default="1"/>
    <Data ElementName="sound_id" Type="u16"/>
    <Data ElementName="volume" Type="u16"/>
    <Data ElementName="x" Type="u16"/>
    <Data ElementName="y" Type="u16"/>
    <Data ElementName="z" Type="i16"/>
  </Struct>

  <Struct Name="GraphicalEffect" Opcode="0x70" Direction="to_client">
    <Data ElementName="effect_type" Type="u8" Enum="EffectType"/>
    <Data ElementName="source_serial" Type="u32"/>
    <Data ElementName="target_serial" Type="u32"/>
    <Data ElementName="graphic" Type="u16"/>
    <Data ElementName="source_x" Type="u16"/>
    <Data ElementName="source_y" Type="u16"/>
    <Data ElementName="source_z" Type="i8"/>
    <Data ElementName="target_x" Type="u16"/>
    <Data ElementName="target_y" Type="u16"/>
    <Data ElementName="target_z" Type="i8"/>
    <Data ElementName="speed" Type="u8"/>
    <Data ElementName="duration" Type="u8"/>
    <Data ElementName="unknown1" Type="u16"/>
    <Data ElementName="fixed_direction" Type="u8"/>
    <Data ElementName="explode" Type="u8"/>
  </Struct>

  <Struct Name="HuedEffect" Opcode="0xC0" Direction="to_client">
    <Data Include="GraphicalEffect"/>
    <Data ElementName="hue" Type="u32"/>
    <Data ElementName="render_mode" Type="u32" Enum="RenderMode"/>
  </Struct>

  <Struct Name="ParticleEffect" Opcode="0xC7" Direction="to_client">
    <Data Include="HuedEffect"/>
    <Data ElementName="particle_effect" Type="u16"/>
    <Data ElementName="explode_effect" Type="u16"/>
    <Data ElementName="explode_sound" Type="u16"/>
    <Data ElementName="effect_serial" Type="u32"/>
    <Data ElementName="layer" Type="u8" Enum="EffectLayer"/>
    <Data ElementName="unknown2" Type="u16"/>
  </Struct>
</Protocol>
