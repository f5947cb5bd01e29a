<?xml version="1.0" encoding="UTF-8"?>
<!--
  Eighteen messages of the world connection of World of Warcraft 1.12 (build 5875). The layouts
  follow gtker/wow_messages (MIT or Apache-2.0).

  Packed GUIDs need the codec in guid.go. A real connection encrypts its headers after AuthSession,
  which is the job of a filter; these are the plain ones.
-->
<Protocol Name="wow-world">
  <Header Direction="to_server">
    <Length Type="u16" ByteOrder="big"/>
    <Opcode Type="u32"/>
  </Header>
  <Header Direction="to_client">
    <Length Type="u16" ByteOrder="big"/>
    <Opcode Type="u16"/>
  </Header>

  <!-- Names for values. Most lists have more values than are named here. -->

  <Enum Name="AuthResult">
    <Value Name="accepted" Is="0x0C"/>
    <Value Name="failed" Is="0x0D"/>
    <Value Name="queued" Is="0x1B"/>
  </Enum>
  <Enum Name="ChatType">
    <Value Name="say" Is="0"/>
    <Value Name="party" Is="1"/>
    <Value Name="yell" Is="5"/>
    <Value Name="whisper" Is="6"/>
    <Value Name="system" Is="10"/>
    <Value Name="monster_say" Is="11"/>
    <Value Name="monster_yell" Is="12"/>
    <Value Name="monster_emote" Is="13"/>
    <Value Name="channel" Is="14"/>
    <Value Name="monster_whisper" Is="0x1A"/>
    <Value Name="boss_emote" Is="0x5A"/>
  </Enum>
  <Enum Name="ChatTag">
    <Value Name="none" Is="0"/>
    <Value Name="away" Is="1"/>
    <Value Name="busy" Is="2"/>
    <Value Name="game_master" Is="3"/>
  </Enum>
  <Enum Name="Language">
    <Value Name="universal" Is="0"/>
    <Value Name="common" Is="7"/>
    <Value Name="addon" Is="0xFFFFFFFF"/>
  </Enum>
  <Enum Name="UpdateType">
    <Value Name="values" Is="0"/>
    <Value Name="movement" Is="1"/>
    <Value Name="create" Is="2"/>
    <Value Name="create2" Is="3"/>
    <Value Name="out_of_range" Is="4"/>
    <Value Name="near" Is="5"/>
  </Enum>
  <Enum Name="ObjectType">
    <Value Name="object" Is="0"/>
    <Value Name="item" Is="1"/>
    <Value Name="container" Is="2"/>
    <Value Name="unit" Is="3"/>
    <Value Name="player" Is="4"/>
    <Value Name="game_object" Is="5"/>
    <Value Name="dynamic_object" Is="6"/>
    <Value Name="corpse" Is="7"/>
  </Enum>
  <Enum Name="MoveType">
    <Value Name="plain" Is="0"/>
    <Value Name="stop" Is="1"/>
    <Value Name="facing_spot" Is="2"/>
    <Value Name="facing_target" Is="3"/>
    <Value Name="facing_angle" Is="4"/>
  </Enum>
  <!-- These are the messages in CompressedMoves that hold more than a GUID. -->
  <Enum Name="MoveOpcode">
    <Value Name="monster_move" Is="0xDD"/>
    <Value Name="transport_move" Is="0x2AE"/>
    <Value Name="run_speed" Is="0x2FE"/>
  </Enum>
  <Flags Name="MovementFlags">
    <Value Name="forward" Is="0x1"/>
    <Value Name="backward" Is="0x2"/>
    <Value Name="strafe_left" Is="0x4"/>
    <Value Name="strafe_right" Is="0x8"/>
    <Value Name="turn_left" Is="0x10"/>
    <Value Name="turn_right" Is="0x20"/>
    <Value Name="walking" Is="0x100"/>
    <Value Name="on_transport" Is="0x200"/>
    <Value Name="jumping" Is="0x2000"/>
    <Value Name="swimming" Is="0x200000"/>
    <Value Name="spline" Is="0x400000"/>
    <Value Name="spline_elevation" Is="0x4000000"/>
  </Flags>
  <Flags Name="UpdateFlags">
    <Value Name="self" Is="0x01"/>
    <Value Name="transport" Is="0x02"/>
    <Value Name="victim" Is="0x04"/>
    <Value Name="unknown0" Is="0x08"/>
    <Value Name="unknown1" Is="0x10"/>
    <Value Name="living" Is="0x20"/>
    <Value Name="position" Is="0x40"/>
  </Flags>
  <Flags Name="SplineFlags">
    <Value Name="final_point" Is="0x10000"/>
    <Value Name="final_target" Is="0x20000"/>
    <Value Name="final_angle" Is="0x40000"/>
  </Flags>
  <Flags Name="CharacterFlags">
    <Value Name="hide_helm" Is="0x400"/>
    <Value Name="hide_cloak" Is="0x800"/>
    <Value Name="ghost" Is="0x2000"/>
  </Flags>

  <!-- Shared types -->

  <Struct Name="Vector3">
    <Data ElementName="x" Type="f32"/>
    <Data ElementName="y" Type="f32"/>
    <Data ElementName="z" Type="f32"/>
  </Struct>

  <Struct Name="MovementInfo">
    <Data ElementName="flags" Type="u32" Enum="MovementFlags"/>
    <Data ElementName="timestamp" Type="u32"/>
    <Data ElementName="position" Substruct="Vector3"/>
    <Data ElementName="orientation" Type="f32"/> <!-- In radians. -->
    <Data Type="group" If="flags has 0x200">
      <Data ElementName="transport_guid" Type="u64" Codec="packed_guid"/>
      <Data ElementName="transport_position" Substruct="Vector3"/>
      <Data ElementName="transport_orientation" Type="f32"/>
      <Data ElementName="transport_timestamp" Type="u32"/>
    </Data>
    <Data ElementName="pitch" Type="f32" If="flags has 0x200000"/>
    <Data ElementName="fall_time" Type="f32"/>
    <Data Type="group" If="flags has 0x2000">
      <Data ElementName="z_speed" Type="f32"/>
      <Data ElementName="cos_angle" Type="f32"/>
      <Data ElementName="sin_angle" Type="f32"/>
      <Data ElementName="xy_speed" Type="f32"/>
    </Data>
    <Data ElementName="spline_elevation" Type="f32" If="flags has 0x4000000"/>
  </Struct>

  <!-- A path. Of its three final flags, the highest that is set decides. -->
  <Struct Name="Spline">
    <Data ElementName="flags" Type="u32" Enum="SplineFlags"/>
    <Data ElementName="final_angle" Type="f32" If="flags has 0x40000"/>
    <Data ElementName="final_target" Type="u64" If="flags has 0x60000 == 0x20000"/>
    <Data ElementName="final_point" Substruct="Vector3" If="flags has 0x70000 == 0x10000"/>
    <Data ElementName="time_passed" Type="u32"/>
    <Data ElementName="duration" Type="u32"/>
    <Data ElementName="id" Type="u32"/>
    <Data ElementName="nodes" Type="array" Prefix="u32"><Data Include="Vector3"/></Data>
    <Data ElementName="final_node" Substruct="Vector3"/>
  </Struct>

  <!-- It starts as a MovementInfo does, but has no transport_timestamp. -->
  <Struct Name="Living">
    <Data ElementName="flags" Type="u32" Enum="MovementFlags"/>
    <Data ElementName="timestamp" Type="u32"/>
    <Data ElementName="position" Substruct="Vector3"/>
    <Data ElementName="orientation" Type="f32"/>
    <Data Type="group" If="flags has 0x200">
      <Data ElementName="transport_guid" Type="u64" Codec="packed_guid"/>
      <Data ElementName="transport_position" Substruct="Vector3"/>
      <Data ElementName="transport_orientation" Type="f32"/>
    </Data>
    <Data ElementName="pitch" Type="f32" If="flags has 0x200000"/>
    <Data ElementName="fall_time" Type="f32"/>
    <Data Type="group" If="flags has 0x2000">
      <Data ElementName="z_speed" Type="f32"/>
      <Data ElementName="cos_angle" Type="f32"/>
      <Data ElementName="sin_angle" Type="f32"/>
      <Data ElementName="xy_speed" Type="f32"/>
    </Data>
    <Data ElementName="spline_elevation" Type="f32" If="flags has 0x4000000"/>
    <Data ElementName="walk_speed" Type="f32"/>
    <Data ElementName="run_speed" Type="f32"/>
    <Data ElementName="run_back_speed" Type="f32"/>
    <Data ElementName="swim_speed" Type="f32"/>
    <Data ElementName="swim_back_speed" Type="f32"/>
    <Data ElementName="turn_rate" Type="f32"/>
    <Data ElementName="spline" Substruct="Spline" If="flags has 0x400000"/>
  </Struct>

  <Struct Name="MovementBlock">
    <Data ElementName="update_flags" Type="u8" Enum="UpdateFlags"/>
    <Data ElementName="living" Substruct="Living" If="update_flags has 0x20"/>
    <Data ElementName="position" Substruct="Vector3" If="update_flags has 0x60 == 0x40"/>
    <Data ElementName="orientation" Type="f32" If="update_flags has 0x60 == 0x40"/>
    <Data ElementName="unknown0" Type="u32" If="update_flags has 0x08"/>
    <Data ElementName="unknown1" Type="u32" If="update_flags has 0x10"/>
    <Data ElementName="victim" Type="u64" Codec="packed_guid" If="update_flags has 0x04"/>
    <Data ElementName="transport_progress" Type="u32" If="update_flags has 0x02"/> <!-- In milliseconds. -->
  </Struct>

  <!-- Some slots of an object's table. Bit b of word w of the mask stands for slot 32w + b. -->
  <Struct Name="UpdateMask">
    <Data ElementName="mask" Type="array" Prefix="u8"><Data Type="u32"/></Data>
    <Data ElementName="values" Type="array" ArraySize="ones(mask)"><Data Type="u32"/></Data>
  </Struct>

  <!-- It states no size, so nothing can be read after an unknown update_type. -->
  <Struct Name="ObjectUpdate">
    <Data ElementName="update_type" Type="u8" Enum="UpdateType"/>
    <Switch On="update_type">
      <Case Is="values, movement, create, create2">
        <Data ElementName="guid" Type="u64" Codec="packed_guid"/>
        <Data ElementName="object_type" Type="u8" Enum="ObjectType" If="update_type in 'create', 'create2'"/>
        <Data ElementName="movement" Substruct="MovementBlock" If="update_type != 'values'"/>
        <Data ElementName="update" Substruct="UpdateMask" If="update_type != 'movement'"/>
      </Case>
      <Case Is="out_of_range, near">
        <Data ElementName="guids" Type="array" Prefix="u32"><Data Type="u64" Codec="packed_guid"/></Data>
      </Case>
    </Switch>
  </Struct>

  <Struct Name="MonsterMove">
    <Data ElementName="start" Substruct="Vector3"/>
    <Data ElementName="spline_id" Type="u32"/>
    <Data ElementName="move_type" Type="u8" Enum="MoveType"/>
    <Switch On="move_type">
      <Case Is="facing_spot"><Data ElementName="facing_spot" Substruct="Vector3"/></Case>
      <Case Is="facing_target"><Data ElementName="facing_target" Type="u64"/></Case>
      <Case Is="facing_angle"><Data ElementName="facing_angle" Type="f32"/></Case>
      <Default/>
    </Switch>
    <Data Type="group" If="move_type != 'stop'">
      <Data ElementName="spline_flags" Type="u32"/>
      <Data ElementName="duration" Type="u32"/>
      <Data ElementName="point_count" Type="u32"/>
      <Data Type="group" If="point_count > 0">
        <Data ElementName="point" Substruct="Vector3"/> <!-- Only the first point is sent in full. -->
        <!-- From the lowest bit, each holds 11 bits of x, 11 of y and 10 of z, in quarters. -->
        <Data ElementName="packed_points" Type="array" ArraySize="point_count - 1"><Data Type="u32"/></Data>
      </Data>
    </Data>
  </Struct>

  <!-- A message inside CompressedMoves, with a shorter header than it has alone. -->
  <Struct Name="CompressedMove">
    <Data Type="group" Prefix="u8">
      <Data ElementName="opcode" Type="u16" Enum="MoveOpcode"/>
      <Data ElementName="guid" Type="u64" Codec="packed_guid"/>
      <Data ElementName="speed" Type="f32" If="opcode == 'run_speed'"/>
      <Data ElementName="transport" Type="u64" Codec="packed_guid" If="opcode == 'transport_move'"/>
      <Data ElementName="move" Substruct="MonsterMove" If="opcode in 'monster_move', 'transport_move'"/>
    </Data>
  </Struct>

  <Struct Name="Character">
    <Data ElementName="guid" Type="u64"/>
    <Data ElementName="name" Type="text" Terminated="true"/>
    <Data ElementName="race" Type="u8"/>
    <Data ElementName="class" Type="u8"/>
    <Data ElementName="gender" Type="u8"/>
    <Data ElementName="skin" Type="u8"/>
    <Data ElementName="face" Type="u8"/>
    <Data ElementName="hair_style" Type="u8"/>
    <Data ElementName="hair_color" Type="u8"/>
    <Data ElementName="facial_hair" Type="u8"/>
    <Data ElementName="level" Type="u8"/>
    <Data ElementName="area" Type="u32"/>
    <Data ElementName="map" Type="u32"/>
    <Data ElementName="position" Substruct="Vector3"/>
    <Data ElementName="guild_id" Type="u32"/>
    <Data ElementName="flags" Type="u32" Enum="CharacterFlags"/>
    <Data ElementName="first_login" Type="bool"/>
    <Data ElementName="pet_display_id" Type="u32"/>
    <Data ElementName="pet_level" Type="u32"/>
    <Data ElementName="pet_family" Type="u32"/>
    <Data ElementName="equipment" Type="array" ArraySize="19">
      <Data ElementName="display_id" Type="u32"/>
      <Data ElementName="inventory_type" Type="u8"/>
    </Data>
    <Data Type="pad" Length="5"/> <!-- This is the place of the first bag, which is never shown. -->
  </Struct>

  <!-- To the server -->

  <Struct Name="AuthSession" Opcode="0x01ED" Direction="to_server">
    <Data ElementName="build" Type="u32"/>
    <Data ElementName="server_id" Type="u32"/>
    <Data ElementName="account" Type="text" Terminated="true"/>
    <Data ElementName="client_seed" Type="u32"/>
    <Data ElementName="client_proof" Type="bytes" Length="20"/>
    <Data Type="zlib" Prefix="u32" Empty="prefix">
      <Data ElementName="addons" Type="array" Until="end">
        <Data ElementName="name" Type="text" Terminated="true"/>
        <Data ElementName="has_signature" Type="u8"/>
        <Data ElementName="crc" Type="u32"/>
        <Data ElementName="extra_crc" Type="u32"/>
      </Data>
    </Data>
  </Struct>

  <Struct Name="CharEnumRequest" Opcode="0x0037" Direction="to_server"/>

  <Struct Name="PlayerLogin" Opcode="0x003D" Direction="to_server">
    <Data ElementName="guid" Type="u64"/>
  </Struct>

  <Struct Name="ChatRequest" Opcode="0x0095" Direction="to_server">
    <Data ElementName="chat_type" Type="u32" Enum="ChatType"/>
    <Data ElementName="language" Type="u32" Enum="Language"/>
    <Data ElementName="target_player" Type="text" Terminated="true" If="chat_type == 'whisper'"/>
    <Data ElementName="channel" Type="text" Terminated="true" If="chat_type == 'channel'"/>
    <Data ElementName="message" Type="text" Terminated="true"/>
  </Struct>

  <!-- A jump, or under the other opcodes a start, stop, turn or landing. -->
  <Struct Name="MoveJump" Opcode="0xBB, 0xB5-0xBA, 0xBC-0xC3, 0xC9-0xCB, 0xDA, 0xDB" Direction="to_server">
    <Data ElementName="info" Substruct="MovementInfo"/>
  </Struct>

  <Struct Name="MoveHeartbeat" Opcode="0x00EE" Direction="to_server">
    <Data ElementName="info" Substruct="MovementInfo"/>
  </Struct>

  <Struct Name="CastSpell" Opcode="0x012E" Direction="to_server">
    <Data ElementName="spell" Type="u32"/>
    <Data ElementName="target_flags" Type="u16"/> <!-- With none of them, the target is the caster. -->
    <Data ElementName="unit" Type="u64" Codec="packed_guid" If="target_flags has 0x0002"/>
    <Data ElementName="object" Type="u64" Codec="packed_guid" If="target_flags has 0x0880"/>
    <Data ElementName="item" Type="u64" Codec="packed_guid" If="target_flags has 0x1010"/>
    <Data ElementName="source" Substruct="Vector3" If="target_flags has 0x0020"/>
    <Data ElementName="destination" Substruct="Vector3" If="target_flags has 0x0040"/>
    <Data ElementName="text" Type="text" Terminated="true" If="target_flags has 0x2000"/>
    <Data ElementName="corpse" Type="u64" Codec="packed_guid" If="target_flags has 0x8200"/>
  </Struct>

  <Struct Name="UpdateAccountData" Opcode="0x020B" Direction="to_server">
    <Data ElementName="data_type" Type="u32"/>
    <Data Type="zlib" Prefix="u32" Empty="prefix">
      <Data ElementName="data" Type="bytes"/>
    </Data>
  </Struct>

  <!-- To the client -->

  <!-- The server speaks first, with this. -->
  <Struct Name="AuthChallenge" Opcode="0x01EC" Direction="to_client">
    <Data ElementName="server_seed" Type="u32"/>
  </Struct>

  <Struct Name="AuthResponse" Opcode="0x01EE" Direction="to_client">
    <Data ElementName="result" Type="u8" Enum="AuthResult"/>
    <Switch On="result">
      <Case Is="accepted">
        <Data ElementName="billing_time" Type="u32"/>
        <Data ElementName="billing_flags" Type="u8"/>
        <Data ElementName="billing_rested" Type="u32"/>
      </Case>
      <Case Is="queued"><Data ElementName="queue_position" Type="u32"/></Case>
      <Default/>
    </Switch>
  </Struct>

  <Struct Name="CharEnum" Opcode="0x003B" Direction="to_client">
    <Data ElementName="characters" Type="array" Prefix="u8"><Data Include="Character"/></Data>
  </Struct>

  <Struct Name="ChatMessage" Opcode="0x0096" Direction="to_client">
    <Data ElementName="chat_type" Type="u8" Enum="ChatType"/>
    <Data ElementName="language" Type="u32" Enum="Language"/>
    <Data ElementName="channel" Type="text" Terminated="true" If="chat_type == 'channel'"/>
    <Data ElementName="rank" Type="u32" If="chat_type == 'channel'"/>
    <Data ElementName="bubble_guid" Type="u64" If="chat_type in 'say', 'party', 'yell'"/> <!-- Who gets the speech bubble. -->
    <Data ElementName="sender" Type="u64" If="not chat_type in 'monster_emote', 'monster_whisper', 'boss_emote'"/>
    <Data Type="group" If="chat_type in 'monster_say', 'monster_yell', 'monster_emote', 'monster_whisper', 'boss_emote'">
      <Data ElementName="monster_name" Type="text" Prefix="u32" Terminated="true"/>
      <Data ElementName="target" Type="u64"/>
    </Data>
    <Data ElementName="message" Type="text" Prefix="u32" Terminated="true"/>
    <Data ElementName="tag" Type="u8" Enum="ChatTag"/>
  </Struct>

  <!-- Another player's MoveJump or MoveHeartbeat, under the same opcode. -->
  <Struct Name="MoveJumpRelay" Opcode="0xBB, 0xB5-0xBA, 0xBC-0xC3, 0xC9-0xCB, 0xDA, 0xDB, 0xEE" Direction="to_client">
    <Data ElementName="guid" Type="u64" Codec="packed_guid"/>
    <Data ElementName="info" Substruct="MovementInfo"/>
  </Struct>

  <Struct Name="UpdateObject" Opcode="0x00A9" Direction="to_client">
    <Data ElementName="object_count" Type="u32"/>
    <Data ElementName="has_transport" Type="u8"/>
    <Data ElementName="objects" Type="array" ArraySize="object_count"><Data Include="ObjectUpdate"/></Data>
  </Struct>

  <Struct Name="CompressedUpdateObject" Opcode="0x01F6" Direction="to_client">
    <Data Type="zlib" Prefix="u32" Empty="prefix">
      <Data ElementName="object_count" Type="u32"/>
      <Data ElementName="has_transport" Type="u8"/>
      <Data ElementName="objects" Type="array" ArraySize="object_count"><Data Include="ObjectUpdate"/></Data>
    </Data>
  </Struct>

  <Struct Name="CompressedMoves" Opcode="0x02FB" Direction="to_client">
    <Data Type="zlib" Prefix="u32" Empty="prefix">
      <Data ElementName="moves" Type="array" Until="end"><Data Include="CompressedMove"/></Data>
    </Data>
  </Struct>

  <Struct Name="TransferPending" Opcode="0x003F" Direction="to_client">
    <Data ElementName="map" Type="u32"/>
    <Data Type="group" If="remaining">
      <Data ElementName="transport" Type="u32"/>
      <Data ElementName="transport_map" Type="u32"/>
    </Data>
  </Struct>

  <Struct Name="SetTimeSpeed" Opcode="0x0042" Direction="to_client">
    <!-- From the lowest bit: minute 6 bits, hour 5, weekday 3, day 6, month 4, and years since 2000 8. -->
    <Data ElementName="date_time" Type="u32"/>
    <Data ElementName="time_scale" Type="f32"/>
  </Struct>
</Protocol>
