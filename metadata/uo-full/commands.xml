<Protocol Name="uo">
  <!-- Opcode 0xD7, whose second field chooses among the commands of the house editor and a few others. Each argument
       follows a type byte, where 0 stands for an integer. An x or y counts from the house's foundation. Servers do not
       read the terminator, so it may have any value or be missing. -->

  <!-- Takes every subcommand of 0xD7 that has no struct of its own. -->
  <Struct Name="EncodedCommandRequest" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16"/>
    <Data ElementName="data" Type="bytes"/> <!-- with the terminator -->
  </Struct>

  <!-- Saves a copy of the design. -->
  <Struct Name="HouseBackup" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x02"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Returns to the saved copy of the design. -->
  <Struct Name="HouseRestore" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x03"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Asks to have the design built. -->
  <Struct Name="HouseCommit" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x04"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Takes a piece out of the design. -->
  <Struct Name="HouseDeleteItem" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x05"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="graphic" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="x" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="y" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="z" Type="i32"/> <!-- above the foundation -->
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Puts a piece on the current floor. -->
  <Struct Name="HouseAddItem" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x06"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="graphic" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="x" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="y" Type="i32"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Closes the house editor. -->
  <Struct Name="HouseClose" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x0C"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Puts a staircase on the current floor. -->
  <Struct Name="HouseAddStairs" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x0D"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="graphic" Type="i32"/> <!-- a multi, and not an item -->
    <Data Type="u8" Value="0"/>
    <Data ElementName="x" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="y" Type="i32"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Asks for the HouseDesign once more. -->
  <Struct Name="HouseSync" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x0E"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Takes every piece out of the design. -->
  <Struct Name="HouseClear" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x10"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Chooses the floor to edit. -->
  <Struct Name="HouseSelectFloor" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x12"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="floor" Type="i32"/> <!-- 1 to 4 -->
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Puts a piece of roof on the design. -->
  <Struct Name="HouseAddRoof" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x13"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="graphic" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="x" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="y" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="z" Type="i32"/> <!-- above the current floor: -3 to 12, in steps of 3 -->
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Takes a piece of roof out of the design. -->
  <Struct Name="HouseDeleteRoof" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x14"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="graphic" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="x" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="y" Type="i32"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="z" Type="i32"/> <!-- above the foundation -->
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Returns to the design that is built. -->
  <Struct Name="HouseRevert" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x1A"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Readies the special move of a weapon. -->
  <Struct Name="WeaponAbilityRequest" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x19"/>
    <Data Type="u8" Value="0"/>
    <Data ElementName="ability" Type="i32" Enum="WeaponAbility"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Asks for the weapon that the player held before. -->
  <Struct Name="EquipLastWeaponRequest" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x1E"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Asks for the gump of the guild. -->
  <Struct Name="GuildGumpRequest" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x28"/>
    <Data ElementName="terminator" Type="u8" Default="0x0A" Tolerant="true"/>
  </Struct>

  <!-- Asks for the gump of quests. -->
  <Struct Name="QuestGumpRequest" Opcode="0xD7" Direction="to_server" Length="variable">
    <Data ElementName="player_serial" Type="u32"/>
    <Data ElementName="subcommand" Type="u16" Subcommand="0x32"/>
    <Data ElementName="terminator" Type="u8" Tolerant="true"/>
  </Struct>
</Protocol>
