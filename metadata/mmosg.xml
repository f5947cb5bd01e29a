<Protocol Name="MMOSG" ByteOrder="big" Encoding="utf-8" Opcode="u8">
  <!-- Version 3 of the MMOSG protocol. One WebSocket message holds one struct, so frames have
       no length. Each direction numbers its opcodes by itself. The game gives its fields no
       names; these are ours. -->

  <!-- From the client. The God messages are for the administrator. -->

  <Struct Name="Ping" Opcode="0" Direction="to_server"/>
  <Struct Name="Connect" Opcode="1" Direction="to_server">
    <Data ElementName="password" Type="text" Prefix="u16"/>
    <Data ElementName="banner_text" Type="text" Prefix="u16"/>
    <Data ElementName="mode" Type="text" Prefix="u16"/> <!-- normal, defender, rtf or spectator -->
  </Struct>
  <Struct Name="Place" Opcode="2" Direction="to_server">
    <Data ElementName="x" Type="f32"/>
    <Data ElementName="y" Type="f32"/>
    <Data ElementName="object_type" Type="u8"/> <!-- an ASCII letter, such as c for a castle -->
    <Data ElementName="variant" Type="u32"/> <!-- a carrier's cargo -->
  </Struct>
  <Struct Name="Cost" Opcode="3" Direction="to_server">
    <Data ElementName="amount" Type="i32"/>
  </Struct>
  <Struct Name="Move" Opcode="4" Direction="to_server">
    <Data ElementName="object_id" Type="u32"/>
    <Data ElementName="x" Type="f32"/>
    <Data ElementName="y" Type="f32"/>
    <Data ElementName="angle" Type="f32"/>
  </Struct>
  <Struct Name="LaunchA2A" Opcode="5" Direction="to_server">
    <Data ElementName="target_id" Type="u32"/>
  </Struct>
  <Struct Name="PilotRTF" Opcode="6" Direction="to_server">
    <Data ElementName="thrust" Type="bool"/>
    <Data ElementName="left" Type="bool"/>
    <Data ElementName="right" Type="bool"/>
    <Data ElementName="brake" Type="bool"/>
    <Data ElementName="shoot" Type="bool"/>
  </Struct>
  <Struct Name="ChatToServer" Opcode="7" Direction="to_server" OpcodeName="Chat">
    <Data ElementName="message" Type="text" Prefix="u16"/>
    <Data ElementName="broadcast" Type="bool"/> <!-- false for the team alone -->
  </Struct>
  <Struct Name="UpgradeThingToServer" Opcode="8" Direction="to_server" OpcodeName="UpgradeThing">
    <Data ElementName="object_id" Type="u32"/>
    <Data ElementName="upgrade" Type="text" Prefix="u16"/>
  </Struct>
  <Struct Name="SelfTest" Opcode="9" Direction="to_server">
    <Data ElementName="test_bool" Type="bool"/>
    <Data ElementName="test_u8" Type="u8"/>
    <Data ElementName="test_u16" Type="u16"/>
    <Data ElementName="test_u32" Type="u32"/>
    <Data ElementName="test_i32" Type="i32"/>
    <Data ElementName="test_f32" Type="f32"/>
    <Data ElementName="test_string" Type="text" Prefix="u16"/>
  </Struct>
  <Struct Name="Shop" Opcode="10" Direction="to_server">
    <Data ElementName="item" Type="u8"/> <!-- an ASCII letter -->
  </Struct>
  <Struct Name="ReadyState" Opcode="11" Direction="to_server">
    <Data ElementName="ready" Type="bool"/>
  </Struct>
  <Struct Name="GodDelete" Opcode="12" Direction="to_server">
    <Data ElementName="object_id" Type="u32"/>
  </Struct>
  <Struct Name="GodReset" Opcode="13" Direction="to_server"/>
  <Struct Name="GodDisconnect" Opcode="14" Direction="to_server">
    <Data ElementName="banner" Type="u32"/>
  </Struct>
  <Struct Name="GodNuke" Opcode="15" Direction="to_server">
    <Data ElementName="banner" Type="u32"/>
  </Struct>
  <Struct Name="GodFlip" Opcode="16" Direction="to_server"/>
  <Struct Name="GodBless" Opcode="17" Direction="to_server">
    <Data ElementName="banner" Type="u32"/>
  </Struct>

  <!-- From the server. -->

  <Struct Name="Pong" Opcode="0" Direction="to_client"/>
  <Struct Name="Tick" Opcode="1" Direction="to_client">
    <Data ElementName="counter" Type="u32"/> <!-- ticks left in the phase -->
    <Data ElementName="mode" Type="u8"/> <!-- 0 play, 1 strategy, 2 waiting -->
  </Struct>
  <Struct Name="HealthUpdate" Opcode="2" Direction="to_client">
    <Data ElementName="object_id" Type="u32"/>
    <Data ElementName="health" Type="f32"/> <!-- 0 to 1 -->
  </Struct>
  <Struct Name="SetPasswordless" Opcode="3" Direction="to_client">
    <Data ElementName="passwordless" Type="bool"/>
  </Struct>
  <Struct Name="BannerAdd" Opcode="4" Direction="to_client">
    <Data ElementName="banner" Type="u32"/> <!-- 0 is the system -->
    <Data ElementName="banner_text" Type="text" Prefix="u16"/>
  </Struct>
  <Struct Name="BannerAddToTeam" Opcode="5" Direction="to_client">
    <Data ElementName="banner" Type="u32"/>
    <Data ElementName="team_banner" Type="u32"/>
  </Struct>
  <Struct Name="End" Opcode="6" Direction="to_client">
    <Data ElementName="winner_banner" Type="u32"/>
  </Struct>
  <Struct Name="Metadata" Opcode="7" Direction="to_client">
    <Data ElementName="world_size" Type="f32"/>
    <Data ElementName="banner" Type="u32"/> <!-- the receiver's own -->
  </Struct>
  <Struct Name="SetScore" Opcode="8" Direction="to_client">
    <Data ElementName="score" Type="i32"/>
  </Struct>
  <Struct Name="ChatToClient" Opcode="9" Direction="to_client" OpcodeName="Chat">
    <Data ElementName="message" Type="text" Prefix="u16"/>
    <Data ElementName="sender_banner" Type="u32"/>
    <Data ElementName="priority" Type="u8"/> <!-- 0 player, 1 team leader, 6 system -->
  </Struct>
  <Struct Name="BadPassword" Opcode="10" Direction="to_client"/>
  <Struct Name="Welcome" Opcode="11" Direction="to_client"/>
  <Struct Name="YouAreSpectating" Opcode="12" Direction="to_client"/>
  <Struct Name="YouAreTeamLeader" Opcode="13" Direction="to_client"/>
  <Struct Name="A2A" Opcode="14" Direction="to_client">
    <Data ElementName="count" Type="u16"/>
  </Struct>
  <Struct Name="UpgradeThingToClient" Opcode="15" Direction="to_client" OpcodeName="UpgradeThing">
    <Data ElementName="object_id" Type="u32"/>
    <Data ElementName="upgrade" Type="text" Prefix="u16"/>
  </Struct>
  <Struct Name="YouLose" Opcode="16" Direction="to_client"/>
  <Struct Name="Add" Opcode="17" Direction="to_client">
    <Data ElementName="object_id" Type="u32"/>
  </Struct>
  <Struct Name="Radiate" Opcode="18" Direction="to_client">
    <Data ElementName="object_id" Type="u32"/>
    <Data ElementName="strength" Type="f32"/>
  </Struct>
  <Struct Name="New" Opcode="19" Direction="to_client">
    <Data ElementName="object_id" Type="u32"/>
    <Data ElementName="object_type" Type="u8"/>
    <Data ElementName="x" Type="f32"/> <!-- x and y are the centre -->
    <Data ElementName="y" Type="f32"/>
    <Data ElementName="angle" Type="f32"/> <!-- in radians -->
    <Data ElementName="editable" Type="bool"/>
    <Data ElementName="banner" Type="u32"/>
    <Data ElementName="width" Type="f32"/>
    <Data ElementName="height" Type="f32"/>
  </Struct>
  <Struct Name="MoveObjectFull" Opcode="20" Direction="to_client">
    <Data ElementName="object_id" Type="u32"/>
    <Data ElementName="x" Type="f32"/>
    <Data ElementName="y" Type="f32"/>
    <Data ElementName="angle" Type="f32"/>
    <Data ElementName="width" Type="f32"/>
    <Data ElementName="height" Type="f32"/>
  </Struct>
  <Struct Name="Delete" Opcode="21" Direction="to_client">
    <Data ElementName="object_id" Type="u32"/>
  </Struct>
  <Struct Name="Tie" Opcode="22" Direction="to_client"/>
  <Struct Name="SeedCompletion" Opcode="23" Direction="to_client">
    <Data ElementName="object_id" Type="u32"/>
    <Data ElementName="remaining_percent" Type="u16"/>
  </Struct>
  <Struct Name="Carry" Opcode="24" Direction="to_client">
    <Data ElementName="carrier_id" Type="u32"/>
    <Data ElementName="carried_id" Type="u32"/>
  </Struct>
  <Struct Name="UnCarry" Opcode="25" Direction="to_client">
    <Data ElementName="carried_id" Type="u32"/>
  </Struct>
  <Struct Name="YouAreGod" Opcode="26" Direction="to_client"/>
  <Struct Name="Leprechaun" Opcode="27" Direction="to_client"/>
  <Struct Name="CastLaser" Opcode="28" Direction="to_client">
    <Data ElementName="start_x" Type="f32"/>
    <Data ElementName="start_y" Type="f32"/>
    <Data ElementName="end_x" Type="f32"/>
    <Data ElementName="end_y" Type="f32"/>
    <Data ElementName="intensity" Type="f32"/>
  </Struct>
</Protocol>
