<?xml version="1.0" encoding="UTF-8"?>
<!--
  The login connection of World of Warcraft 1.12 (build 5875, protocol version 3). The layouts
  follow gtker/wow_messages (MIT or Apache-2.0).

  The header is one byte of opcode, so a frame ends where its fields do.
-->
<Protocol Name="wow-login" Opcode="u8">
  <!-- There are more, up to 15. -->
  <Enum Name="LogonResult">
    <Value Name="success" Is="0"/>
    <Value Name="banned" Is="3"/>
    <Value Name="unknown_account" Is="4"/>
    <Value Name="wrong_password" Is="5"/>
  </Enum>
  <Enum Name="Security">
    <Value Name="none" Is="0"/>
    <Value Name="pin" Is="1"/>
  </Enum>
  <Enum Name="RealmType">
    <Value Name="normal" Is="0"/>
    <Value Name="pvp" Is="1"/>
    <Value Name="role_playing" Is="6"/>
    <Value Name="role_playing_pvp" Is="8"/>
  </Enum>
  <Flags Name="RealmFlags">
    <Value Name="invalid" Is="0x01"/>
    <Value Name="offline" Is="0x02"/>
    <Value Name="recommended_blue" Is="0x20"/>
    <Value Name="recommended_green" Is="0x40"/>
    <Value Name="full" Is="0x80"/>
  </Flags>

  <Struct Name="LogonChallenge" Opcode="0x00" Direction="to_server">
    <Data ElementName="protocol_version" Type="u8" Default="3"/>
    <Data Type="group" Prefix="u16">
      <Data ElementName="game" Type="u32" Value="0x576F57"/> <!-- The letters of WoW, from the highest byte down. -->
      <Data ElementName="major" Type="u8"/>
      <Data ElementName="minor" Type="u8"/>
      <Data ElementName="patch" Type="u8"/>
      <Data ElementName="build" Type="u16"/>
      <Data ElementName="platform" Type="u32"/> <!-- Letters as in game, such as x86. -->
      <Data ElementName="os" Type="u32"/> <!-- Letters as in game, such as Win. -->
      <Data ElementName="locale" Type="u32"/> <!-- Letters as in game, such as enGB. -->
      <Data ElementName="utc_offset" Type="i32"/> <!-- In minutes. -->
      <Data ElementName="address" Type="u32" ByteOrder="big"/> <!-- The client's IPv4 address. -->
      <Data ElementName="account" Type="text" Prefix="u8"/>
    </Data>
  </Struct>

  <Struct Name="LogonChallengeReply" Opcode="0x00" Direction="to_client">
    <Data Type="pad" Length="1"/>
    <Data ElementName="result" Type="u8" Enum="LogonResult"/>
    <Data Type="group" If="result == 'success'">
      <Data ElementName="server_public_key" Type="bytes" Length="32"/>
      <Data ElementName="generator" Type="bytes" Prefix="u8"/>
      <Data ElementName="prime" Type="bytes" Prefix="u8"/>
      <Data ElementName="salt" Type="bytes" Length="32"/>
      <Data ElementName="crc_salt" Type="bytes" Length="16"/>
      <Data ElementName="security_flag" Type="u8" Enum="Security"/>
      <Data ElementName="pin_grid_seed" Type="u32" If="security_flag == 'pin'"/>
      <Data ElementName="pin_salt" Type="bytes" Length="16" If="security_flag == 'pin'"/>
    </Data>
  </Struct>

  <Struct Name="LogonProof" Opcode="0x01" Direction="to_server">
    <Data ElementName="client_public_key" Type="bytes" Length="32"/>
    <Data ElementName="client_proof" Type="bytes" Length="20"/>
    <Data ElementName="crc_hash" Type="bytes" Length="20"/>
    <Data ElementName="telemetry_keys" Type="array" Prefix="u8">
      <Data ElementName="unknown1" Type="u16"/>
      <Data ElementName="unknown2" Type="u32"/>
      <Data ElementName="unknown3" Type="bytes" Length="4"/>
      <Data ElementName="key_proof" Type="bytes" Length="20"/>
    </Data>
    <Data ElementName="security_flag" Type="u8" Enum="Security"/>
    <Data ElementName="pin_salt" Type="bytes" Length="16" If="security_flag == 'pin'"/>
    <Data ElementName="pin_hash" Type="bytes" Length="20" If="security_flag == 'pin'"/>
  </Struct>

  <Struct Name="LogonProofReply" Opcode="0x01" Direction="to_client">
    <Data ElementName="result" Type="u8" Enum="LogonResult"/>
    <Data ElementName="server_proof" Type="bytes" Length="20" If="result == 'success'"/>
    <Data ElementName="survey_id" Type="u32" If="result == 'success'"/>
  </Struct>

  <Struct Name="RealmListRequest" Opcode="0x10" Direction="to_server">
    <Data Type="pad" Length="4"/>
  </Struct>

  <Struct Name="RealmList" Opcode="0x10" Direction="to_client">
    <Data Type="group" Prefix="u16">
      <Data Type="pad" Length="4"/>
      <Data ElementName="realms" Type="array" Prefix="u8">
        <Data ElementName="realm_type" Type="u32" Enum="RealmType"/>
        <Data ElementName="flags" Type="u8" Enum="RealmFlags"/>
        <Data ElementName="name" Type="text" Terminated="true"/>
        <Data ElementName="address" Type="text" Terminated="true"/> <!-- The host and port of the world server. -->
        <Data ElementName="population" Type="f32"/>
        <Data ElementName="character_count" Type="u8"/>
        <Data ElementName="category" Type="u8"/>
        <Data ElementName="realm_id" Type="u8"/>
      </Data>
      <Data Type="pad" Length="2"/>
    </Data>
  </Struct>
</Protocol>
