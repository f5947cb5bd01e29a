<?xml version="1.0" encoding="UTF-8"?>
<!--
  Minecraft Java Edition 1.16.5 (protocol 754): all packets of the handshake, status and login
  states, and 35 of the play state. The layouts follow PrismarineJS minecraft-data (MIT).

  NBT needs the codec in nbt.go. Compression is no part of a layout; see compression.go.
-->
<Protocol Name="minecraft" ByteOrder="big" States="handshake, status, login, play">
  <Header>
    <Length Type="varint" Exact="true"/>
    <Opcode Type="varint"/>
  </Header>

  <!-- Names for values -->

  <Enum Name="NextState">
    <Value Name="status" Is="1"/>
    <Value Name="login" Is="2"/>
  </Enum>
  <Enum Name="GameMode">
    <Value Name="survival" Is="0"/>
    <Value Name="creative" Is="1"/>
    <Value Name="adventure" Is="2"/>
    <Value Name="spectator" Is="3"/>
    <Value Name="none" Is="255"/> <!-- Only a previous game mode can be this. -->
  </Enum>
  <Enum Name="ChatMode">
    <Value Name="all" Is="0"/>
    <Value Name="commands_only" Is="1"/>
    <Value Name="hidden" Is="2"/>
  </Enum>
  <Enum Name="ChatPosition">
    <Value Name="player" Is="0"/>
    <Value Name="system" Is="1"/>
    <Value Name="above_hotbar" Is="2"/>
  </Enum>
  <Enum Name="MainHand">
    <Value Name="left" Is="0"/>
    <Value Name="right" Is="1"/>
  </Enum>
  <Enum Name="UseAction">
    <Value Name="interact" Is="0"/>
    <Value Name="attack" Is="1"/>
    <Value Name="interact_at" Is="2"/>
  </Enum>
  <Enum Name="DigStatus">
    <Value Name="start" Is="0"/>
    <Value Name="cancel" Is="1"/>
    <Value Name="finish" Is="2"/>
  </Enum>
  <Enum Name="BossBarAction">
    <Value Name="add" Is="0"/>
    <Value Name="remove" Is="1"/>
    <Value Name="health" Is="2"/>
    <Value Name="title" Is="3"/>
    <Value Name="style" Is="4"/>
    <Value Name="flags" Is="5"/>
  </Enum>
  <Enum Name="PlayerInfoAction">
    <Value Name="add" Is="0"/>
    <Value Name="game_mode" Is="1"/>
    <Value Name="latency" Is="2"/>
    <Value Name="display_name" Is="3"/>
    <Value Name="remove" Is="4"/>
  </Enum>
  <Enum Name="EquipmentSlot">
    <Value Name="main_hand" Is="0"/>
    <Value Name="off_hand" Is="1"/>
    <Value Name="boots" Is="2"/>
    <Value Name="leggings" Is="3"/>
    <Value Name="chestplate" Is="4"/>
    <Value Name="helmet" Is="5"/>
  </Enum>
  <!-- These are the particles that carry data. There are many more. -->
  <Enum Name="ParticleKind">
    <Value Name="block" Is="3"/>
    <Value Name="dust" Is="14"/>
    <Value Name="falling_dust" Is="23"/>
    <Value Name="item" Is="34"/>
  </Enum>
  <Enum Name="MetadataType">
    <Value Name="byte" Is="0"/>
    <Value Name="int" Is="1"/>
    <Value Name="float" Is="2"/>
    <Value Name="text" Is="3"/>
    <Value Name="chat" Is="4"/>
    <Value Name="optional_chat" Is="5"/>
    <Value Name="item" Is="6"/>
    <Value Name="bool" Is="7"/>
    <Value Name="rotation" Is="8"/>
    <Value Name="position" Is="9"/>
    <Value Name="optional_position" Is="10"/>
    <Value Name="direction" Is="11"/>
    <Value Name="optional_uuid" Is="12"/>
    <Value Name="optional_block" Is="13"/> <!-- The value is a block state, or 0 for none. -->
    <Value Name="nbt" Is="14"/>
    <Value Name="particle" Is="15"/>
    <Value Name="villager" Is="16"/>
    <Value Name="optional_int" Is="17"/> <!-- The value is the number plus one, or 0 for none. -->
    <Value Name="pose" Is="18"/>
  </Enum>
  <Enum Name="StringKind">
    <Value Name="word" Is="0"/>
    <Value Name="quotable" Is="1"/>
    <Value Name="rest_of_line" Is="2"/>
  </Enum>
  <Enum Name="AdvancementFrame">
    <Value Name="task" Is="0"/>
    <Value Name="challenge" Is="1"/>
    <Value Name="goal" Is="2"/>
  </Enum>
  <Flags Name="NodeFlags">
    <Value Name="root" Is="0" Mask="3"/>
    <Value Name="literal" Is="1" Mask="3"/>
    <Value Name="argument" Is="2" Mask="3"/>
    <Value Name="executable" Is="0x04"/>
    <Value Name="redirect" Is="0x08"/>
    <Value Name="suggestions" Is="0x10"/>
  </Flags>
  <Flags Name="Bounds">
    <Value Name="min" Is="1"/>
    <Value Name="max" Is="2"/>
  </Flags>
  <Flags Name="EntityFlags">
    <Value Name="single" Is="1"/>
    <Value Name="players_only" Is="2"/>
  </Flags>
  <Flags Name="HolderFlags">
    <Value Name="several" Is="1"/>
  </Flags>
  <Flags Name="DisplayFlags">
    <Value Name="background" Is="1"/>
    <Value Name="toast" Is="2"/>
    <Value Name="hidden" Is="4"/>
  </Flags>
  <Flags Name="Abilities">
    <Value Name="invulnerable" Is="1"/>
    <Value Name="flying" Is="2"/>
    <Value Name="may_fly" Is="4"/>
    <Value Name="instant_break" Is="8"/>
  </Flags>

  <!-- Shared types -->

  <!-- The place of a block. The height comes last. -->
  <Struct Name="Position">
    <Data ElementName="x" Type="i32" Bits="26"/>
    <Data ElementName="z" Type="i32" Bits="26"/>
    <Data ElementName="y" Type="i16" Bits="12"/>
  </Struct>

  <!-- A stack of items. An inventory slot is an optional Item. -->
  <Struct Name="Item">
    <Data ElementName="item_id" Type="varint"/>
    <Data ElementName="count" Type="i8"/>
    <Data ElementName="nbt" Type="bytes" Codec="nbt"/> <!-- One zero byte stands for no data. -->
  </Struct>

  <Struct Name="Particle">
    <Data ElementName="id" Type="varint" Enum="ParticleKind"/>
    <Switch On="id">
      <Case Is="block, falling_dust"><Data ElementName="block_state" Type="varint"/></Case>
      <Case Is="dust">
        <Data ElementName="red" Type="f32"/>
        <Data ElementName="green" Type="f32"/>
        <Data ElementName="blue" Type="f32"/>
        <Data ElementName="scale" Type="f32"/>
      </Case>
      <Case Is="item"><Data ElementName="item" Substruct="Item" Presence="bool"/></Case>
      <Default/>
    </Switch>
  </Struct>

  <!-- One property of an entity. It states no size, so nothing can be read after an unknown type. -->
  <Struct Name="MetadataEntry">
    <Data ElementName="index" Type="u8"/> <!-- Its meaning depends on the kind of entity. -->
    <Data ElementName="type" Type="varint" Enum="MetadataType"/>
    <Switch On="type">
      <Case Is="byte"><Data ElementName="byte_value" Type="i8"/></Case>
      <Case Is="int, direction, optional_block, optional_int, pose"><Data ElementName="int_value" Type="varint"/></Case>
      <Case Is="float"><Data ElementName="float_value" Type="f32"/></Case>
      <Case Is="text, chat"><Data ElementName="text" Type="text" Prefix="varint"/></Case>
      <Case Is="optional_chat"><Data ElementName="optional_text" Type="text" Prefix="varint" Presence="bool"/></Case>
      <Case Is="item"><Data ElementName="item" Substruct="Item" Presence="bool"/></Case>
      <Case Is="bool"><Data ElementName="bool_value" Type="bool"/></Case>
      <Case Is="rotation"><Data ElementName="rotation" Type="f32" Size="3"/></Case>
      <Case Is="position"><Data ElementName="position" Substruct="Position"/></Case>
      <Case Is="optional_position"><Data ElementName="optional_position" Substruct="Position" Presence="bool"/></Case>
      <Case Is="optional_uuid"><Data ElementName="optional_uuid" Type="bytes" Length="16" Presence="bool"/></Case>
      <Case Is="nbt"><Data ElementName="nbt" Type="bytes" Codec="nbt"/></Case>
      <Case Is="particle"><Data ElementName="particle" Substruct="Particle"/></Case>
      <Case Is="villager">
        <Data ElementName="villager_type" Type="varint"/>
        <Data ElementName="villager_profession" Type="varint"/>
        <Data ElementName="villager_level" Type="varint"/>
      </Case>
    </Switch>
  </Struct>

  <!-- One node of the command tree. It refers to others by their places in the packet's list. -->
  <Struct Name="CommandNode">
    <Data ElementName="flags" Type="u8" Enum="NodeFlags"/>
    <Data ElementName="children" Type="array" Prefix="varint"><Data Type="varint"/></Data>
    <Data ElementName="redirect" Type="varint" If="flags has 0x08"/>
    <Data ElementName="name" Type="text" Prefix="varint" If="flags has 3 in 1, 2"/>
    <Data Type="group" If="flags has 3 == 2">
      <Data ElementName="parser" Type="text" Prefix="varint"/>
      <Switch On="parser">
        <Case Is="'brigadier:float'">
          <Data ElementName="bounds" Type="u8" Enum="Bounds"/>
          <Data ElementName="float_min" Type="f32" If="bounds has 1"/>
          <Data ElementName="float_max" Type="f32" If="bounds has 2"/>
        </Case>
        <Case Is="'brigadier:double'">
          <Data ElementName="bounds" Type="u8" Enum="Bounds"/>
          <Data ElementName="double_min" Type="f64" If="bounds has 1"/>
          <Data ElementName="double_max" Type="f64" If="bounds has 2"/>
        </Case>
        <Case Is="'brigadier:integer'">
          <Data ElementName="bounds" Type="u8" Enum="Bounds"/>
          <Data ElementName="integer_min" Type="i32" If="bounds has 1"/>
          <Data ElementName="integer_max" Type="i32" If="bounds has 2"/>
        </Case>
        <Case Is="'brigadier:long'">
          <Data ElementName="bounds" Type="u8" Enum="Bounds"/>
          <Data ElementName="long_min" Type="i64" If="bounds has 1"/>
          <Data ElementName="long_max" Type="i64" If="bounds has 2"/>
        </Case>
        <Case Is="'brigadier:string'"><Data ElementName="string_kind" Type="varint" Enum="StringKind"/></Case>
        <Case Is="'minecraft:entity'"><Data ElementName="entity_flags" Type="u8" Enum="EntityFlags"/></Case>
        <Case Is="'minecraft:score_holder'"><Data ElementName="holder_flags" Type="u8" Enum="HolderFlags"/></Case>
        <Case Is="'minecraft:range'"><Data ElementName="decimals" Type="bool"/></Case>
        <Default/>
      </Switch>
      <Data ElementName="suggestions" Type="text" Prefix="varint" If="flags has 0x10"/>
    </Data>
  </Struct>

  <Struct Name="AdvancementDisplay">
    <Data ElementName="title" Type="text" Prefix="varint"/> <!-- A chat component in JSON. -->
    <Data ElementName="description" Type="text" Prefix="varint"/> <!-- A chat component in JSON. -->
    <Data ElementName="icon" Substruct="Item" Presence="bool"/>
    <Data ElementName="frame" Type="varint" Enum="AdvancementFrame"/>
    <Data ElementName="flags" Type="i32" Enum="DisplayFlags"/>
    <Data ElementName="background" Type="text" Prefix="varint" If="flags has 1"/>
    <Data ElementName="x" Type="f32"/>
    <Data ElementName="y" Type="f32"/>
  </Struct>

  <!-- A cube of 16 blocks a side. The data of a MapChunk holds one for each set bit of its section_mask. -->
  <Struct Name="ChunkSection">
    <Data ElementName="block_count" Type="i16"/> <!-- Air does not count. -->
    <Data ElementName="bits" Type="u8"/> <!-- The width of one entry. -->
    <Data ElementName="palette" Type="array" Prefix="varint" If="bits below 9"><Data Type="varint"/></Data>
    <!-- They hold 4,096 entries, from the lowest bit of each word up. No entry spans two words. -->
    <Data ElementName="words" Type="array" Prefix="varint"><Data Type="i64"/></Data>
  </Struct>

  <!-- Handshake and status -->

  <!-- The first packet of a connection. It chooses the next state. -->
  <Struct Name="Handshake" Opcode="0x00" State="handshake" Direction="to_server">
    <Data ElementName="protocol_version" Type="varint" Default="754"/>
    <Data ElementName="host" Type="text" Prefix="varint"/>
    <Data ElementName="port" Type="u16"/>
    <Data ElementName="next_state" Type="varint" Enum="NextState"/>
  </Struct>

  <Struct Name="StatusRequest" Opcode="0x00" State="status" Direction="to_server"/>

  <Struct Name="StatusPing" Opcode="0x01" State="status" Direction="to_server">
    <Data ElementName="payload" Type="i64"/>
  </Struct>

  <Struct Name="StatusResponse" Opcode="0x00" State="status" Direction="to_client">
    <Data ElementName="json" Type="text" Prefix="varint"/> <!-- An object with version, players and description. -->
  </Struct>

  <Struct Name="StatusPong" Opcode="0x01" State="status" Direction="to_client">
    <Data ElementName="payload" Type="i64"/> <!-- That of the StatusPing. -->
  </Struct>

  <!-- Login -->

  <Struct Name="LoginStart" Opcode="0x00" State="login" Direction="to_server">
    <Data ElementName="name" Type="text" Prefix="varint"/> <!-- Up to 16 characters. -->
  </Struct>

  <Struct Name="EncryptionResponse" Opcode="0x01" State="login" Direction="to_server">
    <Data ElementName="shared_secret" Type="bytes" Prefix="varint"/>
    <Data ElementName="verify_token" Type="bytes" Prefix="varint"/>
  </Struct>

  <Struct Name="LoginPluginResponse" Opcode="0x02" State="login" Direction="to_server">
    <Data ElementName="message_id" Type="varint"/> <!-- That of the LoginPluginRequest. -->
    <Data ElementName="data" Type="bytes" Presence="bool"/> <!-- It is absent if the client does not know the channel. -->
  </Struct>

  <Struct Name="LoginDisconnect" Opcode="0x00" State="login" Direction="to_client">
    <Data ElementName="reason" Type="text" Prefix="varint"/> <!-- A chat component in JSON. -->
  </Struct>

  <Struct Name="EncryptionRequest" Opcode="0x01" State="login" Direction="to_client">
    <Data ElementName="server_id" Type="text" Prefix="varint"/>
    <Data ElementName="public_key" Type="bytes" Prefix="varint"/>
    <Data ElementName="verify_token" Type="bytes" Prefix="varint"/>
  </Struct>

  <!-- After it, both directions are in the state play. -->
  <Struct Name="LoginSuccess" Opcode="0x02" State="login" Direction="to_client">
    <Data ElementName="uuid" Type="bytes" Length="16"/>
    <Data ElementName="name" Type="text" Prefix="varint"/>
  </Struct>

  <!-- After it, the frames of both directions take the compressed form. -->
  <Struct Name="SetCompression" Opcode="0x03" State="login" Direction="to_client">
    <Data ElementName="threshold" Type="varint"/> <!-- The least size that is compressed. A negative one leaves compression off. -->
  </Struct>

  <Struct Name="LoginPluginRequest" Opcode="0x04" State="login" Direction="to_client">
    <Data ElementName="message_id" Type="varint"/>
    <Data ElementName="channel" Type="text" Prefix="varint"/>
    <Data ElementName="data" Type="bytes"/>
  </Struct>

  <!-- Play, to the server -->

  <Struct Name="TeleportConfirm" Opcode="0x00" State="play" Direction="to_server">
    <Data ElementName="teleport_id" Type="varint"/>
  </Struct>

  <Struct Name="ChatRequest" Opcode="0x03" State="play" Direction="to_server">
    <Data ElementName="message" Type="text" Prefix="varint"/> <!-- Plain text, of up to 256 characters. -->
  </Struct>

  <Struct Name="ClientSettings" Opcode="0x05" State="play" Direction="to_server">
    <Data ElementName="locale" Type="text" Prefix="varint"/>
    <Data ElementName="view_distance" Type="i8"/>
    <Data ElementName="chat_mode" Type="varint" Enum="ChatMode"/>
    <Data ElementName="chat_colors" Type="bool"/>
    <Data ElementName="skin_parts" Type="u8"/>
    <Data ElementName="main_hand" Type="varint" Enum="MainHand"/>
  </Struct>

  <Struct Name="ClientPluginMessage" Opcode="0x0B" State="play" Direction="to_server">
    <Data ElementName="channel" Type="text" Prefix="varint"/>
    <Data ElementName="data" Type="bytes"/>
  </Struct>

  <Struct Name="UseEntity" Opcode="0x0E" State="play" Direction="to_server">
    <Data ElementName="target" Type="varint"/>
    <Data ElementName="action" Type="varint" Enum="UseAction"/>
    <Data Type="group" If="action == 'interact_at'">
      <Data ElementName="x" Type="f32"/>
      <Data ElementName="y" Type="f32"/>
      <Data ElementName="z" Type="f32"/>
    </Data>
    <Data ElementName="hand" Type="varint" If="action in 'interact', 'interact_at'"/>
    <Data ElementName="sneaking" Type="bool"/>
  </Struct>

  <Struct Name="KeepAliveReply" Opcode="0x10" State="play" Direction="to_server">
    <Data ElementName="id" Type="i64"/> <!-- That of the KeepAlive. -->
  </Struct>

  <Struct Name="PlayerPosition" Opcode="0x12" State="play" Direction="to_server">
    <Data ElementName="x" Type="f64"/>
    <Data ElementName="y" Type="f64"/>
    <Data ElementName="z" Type="f64"/>
    <Data ElementName="on_ground" Type="bool"/>
  </Struct>

  <Struct Name="PlayerPositionLook" Opcode="0x13" State="play" Direction="to_server">
    <Data ElementName="x" Type="f64"/>
    <Data ElementName="y" Type="f64"/>
    <Data ElementName="z" Type="f64"/>
    <Data ElementName="yaw" Type="f32"/> <!-- In degrees. -->
    <Data ElementName="pitch" Type="f32"/> <!-- In degrees. -->
    <Data ElementName="on_ground" Type="bool"/>
  </Struct>

  <Struct Name="PlayerLook" Opcode="0x14" State="play" Direction="to_server">
    <Data ElementName="yaw" Type="f32"/>
    <Data ElementName="pitch" Type="f32"/>
    <Data ElementName="on_ground" Type="bool"/>
  </Struct>

  <Struct Name="PlayerOnGround" Opcode="0x15" State="play" Direction="to_server">
    <Data ElementName="on_ground" Type="bool"/>
  </Struct>

  <Struct Name="BlockDig" Opcode="0x1B" State="play" Direction="to_server">
    <Data ElementName="status" Type="varint" Enum="DigStatus"/>
    <Data ElementName="location" Substruct="Position"/>
    <Data ElementName="face" Type="i8"/>
  </Struct>

  <Struct Name="SetCreativeSlot" Opcode="0x28" State="play" Direction="to_server">
    <Data ElementName="slot" Type="i16"/>
    <Data ElementName="item" Substruct="Item" Presence="bool"/>
  </Struct>

  <!-- Play, to the client -->

  <Struct Name="SpawnPlayer" Opcode="0x04" State="play" Direction="to_client">
    <Data ElementName="entity_id" Type="varint"/>
    <Data ElementName="uuid" Type="bytes" Length="16"/>
    <Data ElementName="x" Type="f64"/>
    <Data ElementName="y" Type="f64"/>
    <Data ElementName="z" Type="f64"/>
    <Data ElementName="yaw" Type="i8"/> <!-- In 256ths of a turn. -->
    <Data ElementName="pitch" Type="i8"/> <!-- In 256ths of a turn. -->
  </Struct>

  <Struct Name="BlockChange" Opcode="0x0B" State="play" Direction="to_client">
    <Data ElementName="location" Substruct="Position"/>
    <Data ElementName="block_state" Type="varint"/>
  </Struct>

  <Struct Name="BossBar" Opcode="0x0C" State="play" Direction="to_client">
    <Data ElementName="uuid" Type="bytes" Length="16"/>
    <Data ElementName="action" Type="varint" Enum="BossBarAction"/>
    <Data ElementName="title" Type="text" Prefix="varint" If="action in 'add', 'title'"/> <!-- A chat component in JSON. -->
    <Data ElementName="health" Type="f32" If="action in 'add', 'health'"/>
    <Data ElementName="color" Type="varint" If="action in 'add', 'style'"/>
    <Data ElementName="dividers" Type="varint" If="action in 'add', 'style'"/>
    <Data ElementName="flags" Type="u8" If="action in 'add', 'flags'"/>
  </Struct>

  <Struct Name="ChatMessage" Opcode="0x0E" State="play" Direction="to_client">
    <Data ElementName="message" Type="text" Prefix="varint"/> <!-- A chat component in JSON. -->
    <Data ElementName="position" Type="i8" Enum="ChatPosition"/>
    <Data ElementName="sender" Type="bytes" Length="16"/> <!-- All zeros if no player has sent it. -->
  </Struct>

  <Struct Name="DeclareCommands" Opcode="0x10" State="play" Direction="to_client">
    <Data ElementName="nodes" Type="array" Prefix="varint"><Data Include="CommandNode"/></Data>
    <Data ElementName="root_index" Type="varint"/>
  </Struct>

  <Struct Name="WindowItems" Opcode="0x13" State="play" Direction="to_client">
    <Data ElementName="window_id" Type="u8"/>
    <Data ElementName="slots" Type="array" Prefix="i16">
      <Data ElementName="item" Substruct="Item" Presence="bool"/>
    </Data>
  </Struct>

  <Struct Name="SetSlot" Opcode="0x15" State="play" Direction="to_client">
    <Data ElementName="window_id" Type="i8"/>
    <Data ElementName="slot" Type="i16"/>
    <Data ElementName="item" Substruct="Item" Presence="bool"/>
  </Struct>

  <Struct Name="ServerPluginMessage" Opcode="0x17" State="play" Direction="to_client">
    <Data ElementName="channel" Type="text" Prefix="varint"/>
    <Data ElementName="data" Type="bytes"/>
  </Struct>

  <Struct Name="PlayDisconnect" Opcode="0x19" State="play" Direction="to_client">
    <Data ElementName="reason" Type="text" Prefix="varint"/> <!-- A chat component in JSON. -->
  </Struct>

  <Struct Name="KeepAlive" Opcode="0x1F" State="play" Direction="to_client">
    <Data ElementName="id" Type="i64"/>
  </Struct>

  <Struct Name="MapChunk" Opcode="0x20" State="play" Direction="to_client">
    <Data ElementName="chunk_x" Type="i32"/>
    <Data ElementName="chunk_z" Type="i32"/>
    <Data ElementName="full" Type="bool"/>
    <Data ElementName="section_mask" Type="varint"/>
    <Data ElementName="heightmaps" Type="bytes" Codec="nbt"/>
    <Data ElementName="biomes" Type="array" Prefix="varint" If="full"><Data Type="varint"/></Data>
    <Data ElementName="data" Type="bytes" Prefix="varint"/> <!-- One ChunkSection for each set bit of section_mask. -->
    <Data ElementName="block_entities" Type="array" Prefix="varint"><Data Type="bytes" Codec="nbt"/></Data>
  </Struct>

  <Struct Name="UpdateLight" Opcode="0x23" State="play" Direction="to_client">
    <Data ElementName="chunk_x" Type="varint"/>
    <Data ElementName="chunk_z" Type="varint"/>
    <Data ElementName="trust_edges" Type="bool"/>
    <Data ElementName="sky_mask" Type="varint"/>
    <Data ElementName="block_mask" Type="varint"/>
    <Data ElementName="empty_sky_mask" Type="varint"/>
    <Data ElementName="empty_block_mask" Type="varint"/>
    <Data ElementName="sky_light" Type="array" ArraySize="ones(sky_mask)"><Data Type="bytes" Prefix="varint"/></Data>
    <Data ElementName="block_light" Type="array" ArraySize="ones(block_mask)"><Data Type="bytes" Prefix="varint"/></Data>
  </Struct>

  <Struct Name="JoinGame" Opcode="0x24" State="play" Direction="to_client">
    <Data ElementName="entity_id" Type="i32"/>
    <Data ElementName="hardcore" Type="bool"/>
    <Data ElementName="game_mode" Type="u8" Enum="GameMode"/>
    <Data ElementName="previous_game_mode" Type="u8" Enum="GameMode"/>
    <Data ElementName="world_names" Type="array" Prefix="varint"><Data Type="text" Prefix="varint"/></Data>
    <Data ElementName="dimension_codec" Type="bytes" Codec="nbt"/>
    <Data ElementName="dimension" Type="bytes" Codec="nbt"/>
    <Data ElementName="world_name" Type="text" Prefix="varint"/>
    <Data ElementName="hashed_seed" Type="i64"/>
    <Data ElementName="max_players" Type="varint"/>
    <Data ElementName="view_distance" Type="varint"/>
    <Data ElementName="reduced_debug_info" Type="bool"/>
    <Data ElementName="respawn_screen" Type="bool"/>
    <Data ElementName="debug" Type="bool"/>
    <Data ElementName="flat" Type="bool"/>
  </Struct>

  <Struct Name="PlayerAbilities" Opcode="0x30" State="play" Direction="to_client">
    <Data ElementName="flags" Type="i8" Enum="Abilities"/>
    <Data ElementName="flying_speed" Type="f32"/>
    <Data ElementName="walking_speed" Type="f32"/>
  </Struct>

  <!-- One action applies to all its players. -->
  <Struct Name="PlayerInfo" Opcode="0x32" State="play" Direction="to_client">
    <Data ElementName="action" Type="varint" Enum="PlayerInfoAction"/>
    <Data ElementName="players" Type="array" Prefix="varint">
      <Data ElementName="uuid" Type="bytes" Length="16"/>
      <Data ElementName="name" Type="text" Prefix="varint" If="action == 'add'"/>
      <Data ElementName="properties" Type="array" Prefix="varint" If="action == 'add'">
        <Data ElementName="name" Type="text" Prefix="varint"/>
        <Data ElementName="value" Type="text" Prefix="varint"/>
        <Data ElementName="signature" Type="text" Prefix="varint" Presence="bool"/>
      </Data>
      <Data ElementName="game_mode" Type="varint" Enum="GameMode" If="action in 'add', 'game_mode'"/>
      <Data ElementName="ping" Type="varint" If="action in 'add', 'latency'"/> <!-- In milliseconds. -->
      <Data ElementName="display_name" Type="text" Prefix="varint" Presence="bool" If="action in 'add', 'display_name'"/>
    </Data>
  </Struct>

  <!-- The client answers with a TeleportConfirm. -->
  <Struct Name="PlayerTeleport" Opcode="0x34" State="play" Direction="to_client">
    <Data ElementName="x" Type="f64"/>
    <Data ElementName="y" Type="f64"/>
    <Data ElementName="z" Type="f64"/>
    <Data ElementName="yaw" Type="f32"/>
    <Data ElementName="pitch" Type="f32"/>
    <Data ElementName="flags" Type="i8"/> <!-- Each of five bits makes one of the values above relative. -->
    <Data ElementName="teleport_id" Type="varint"/>
  </Struct>

  <Struct Name="DestroyEntities" Opcode="0x36" State="play" Direction="to_client">
    <Data ElementName="entity_ids" Type="array" Prefix="varint"><Data Type="varint"/></Data>
  </Struct>

  <Struct Name="MultiBlockChange" Opcode="0x3B" State="play" Direction="to_client">
    <Data ElementName="section_x" Type="i32" Bits="22"/>
    <Data ElementName="section_z" Type="i32" Bits="22"/>
    <Data ElementName="section_y" Type="u32" Bits="20"/>
    <Data ElementName="no_trust_edges" Type="bool"/>
    <!-- Each is a block state, and below it four bits each of x, z and y. -->
    <Data ElementName="records" Type="array" Prefix="varint"><Data Type="varlong"/></Data>
  </Struct>

  <Struct Name="UpdateViewPosition" Opcode="0x40" State="play" Direction="to_client">
    <Data ElementName="chunk_x" Type="varint"/>
    <Data ElementName="chunk_z" Type="varint"/>
  </Struct>

  <Struct Name="SpawnPosition" Opcode="0x42" State="play" Direction="to_client">
    <Data ElementName="location" Substruct="Position"/>
  </Struct>

  <Struct Name="EntityMetadata" Opcode="0x44" State="play" Direction="to_client">
    <Data ElementName="entity_id" Type="varint"/>
    <Data ElementName="entries" Type="array" Until="0xFF"><Data Include="MetadataEntry"/></Data>
  </Struct>

  <Struct Name="EntityEquipment" Opcode="0x47" State="play" Direction="to_client">
    <Data ElementName="entity_id" Type="varint"/>
    <Data ElementName="equipment" Type="array" Until="last">
      <Data Type="bool" Bits="1" Announces="equipment"/>
      <Data ElementName="slot" Type="u8" Bits="7" Enum="EquipmentSlot"/>
      <Data ElementName="item" Substruct="Item" Presence="bool"/>
    </Data>
  </Struct>

  <Struct Name="Advancements" Opcode="0x57" State="play" Direction="to_client">
    <Data ElementName="reset" Type="bool"/>
    <Data ElementName="added" Type="array" Prefix="varint">
      <Data ElementName="id" Type="text" Prefix="varint"/>
      <Data ElementName="parent" Type="text" Prefix="varint" Presence="bool"/>
      <Data ElementName="display" Substruct="AdvancementDisplay" Presence="bool"/>
      <Data ElementName="criteria" Type="array" Prefix="varint"><Data Type="text" Prefix="varint"/></Data>
      <Data ElementName="requirements" Type="array" Prefix="varint">
        <Data ElementName="any_of" Type="array" Prefix="varint"><Data Type="text" Prefix="varint"/></Data>
      </Data>
    </Data>
    <Data ElementName="removed" Type="array" Prefix="varint"><Data Type="text" Prefix="varint"/></Data>
    <Data ElementName="progress" Type="array" Prefix="varint">
      <Data ElementName="id" Type="text" Prefix="varint"/>
      <Data ElementName="criteria" Type="array" Prefix="varint">
        <Data ElementName="id" Type="text" Prefix="varint"/>
        <Data ElementName="achieved_at" Type="i64" Presence="bool"/> <!-- In milliseconds since 1970. -->
      </Data>
    </Data>
  </Struct>
</Protocol>
