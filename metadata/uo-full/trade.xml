<Protocol Name="uo">
  <!-- Vendors, and trade between players. -->

  <!-- The prices of the items of an earlier ContainerContents, by their position. -->
  <Struct Name="VendorBuyList" Opcode="0x74" Direction="to_client" Length="variable">
    <Data ElementName="container_serial" Type="u32"/> <!-- the vendor's stock -->
    <Data ElementName="item_count" Type="u8"/>
    <Data ElementName="items" Type="array" ArraySize="item_count">
      <Data ElementName="price" Type="u32"/>
      <Data ElementName="name" Type="text" Prefix="u8" Terminated="true"/> <!-- text, or a cliloc in digits -->
    </Data>
  </Struct>

  <!-- What a VendorBuyReply asks for. -->
  <Enum Name="BuyAction">
    <Value Name="nothing" Is="0"/>
    <Value Name="buy" Is="2"/>
  </Enum>

  <!-- What the player buys. -->
  <Struct Name="VendorBuyReply" Opcode="0x3B" Direction="to_server" Length="variable">
    <Data ElementName="vendor_serial" Type="u32"/>
    <Data ElementName="action" Type="u8" Enum="BuyAction"/>
    <Data ElementName="items" Type="array" Until="end" If="action == 2">
      <Data ElementName="layer" Type="u8" Enum="Layer" Default="vendor_stock"/>
      <Data ElementName="serial" Type="u32"/>
      <Data ElementName="amount" Type="u16"/>
    </Data>
  </Struct>

  <!-- What a vendor would buy from the player. -->
  <Struct Name="VendorSellList" Opcode="0x9E" Direction="to_client" Length="variable">
    <Data ElementName="vendor_serial" Type="u32"/>
    <Data ElementName="item_count" Type="u16"/>
    <Data ElementName="items" Type="array" ArraySize="item_count">
      <Data ElementName="serial" Type="u32"/>
      <Data ElementName="graphic" Type="u16"/>
      <Data ElementName="hue" Type="u16"/>
      <Data ElementName="amount" Type="u16"/>
      <Data ElementName="price" Type="u16"/>
      <Data ElementName="name" Type="text" Prefix="u16" Terminated="optional"/> <!-- text, or a cliloc in digits -->
    </Data>
  </Struct>

  <!-- What the player sells. -->
  <Struct Name="VendorSellReply" Opcode="0x9F" Direction="to_server" Length="variable">
    <Data ElementName="vendor_serial" Type="u32"/>
    <Data ElementName="item_count" Type="u16"/>
    <Data ElementName="items" Type="array" ArraySize="item_count">
      <Data ElementName="serial" Type="u32"/>
      <Data ElementName="amount" Type="u16"/>
    </Data>
  </Struct>

  <!-- Closes a vendor's window. -->
  <Struct Name="VendorClose" Opcode="0x3B" Direction="to_client" Length="variable">
    <Data ElementName="vendor_serial" Type="u32"/>
    <Data ElementName="unknown1" Type="u8"/>
  </Struct>

  <!-- The steps of a trade. Only a server sends open and balance. -->
  <Enum Name="TradeAction">
    <Value Name="open" Is="0"/>
    <Value Name="close" Is="1"/>
    <Value Name="accept" Is="2"/> <!-- sets or clears a check mark -->
    <Value Name="offer" Is="3"/> <!-- of money -->
    <Value Name="balance" Is="4"/> <!-- the player's own money -->
  </Enum>

  <!-- The player's step in a trade. -->
  <Struct Name="SecureTradeRequest" Opcode="0x6F" Direction="to_server" Length="variable">
    <Data ElementName="action" Type="u8" Enum="TradeAction"/>
    <Data ElementName="container_serial" Type="u32" If="action in 1, 2, 3"/>
    <Data ElementName="container_serial" Type="u32" Tolerant="true" If="not action in 1, 2, 3"/>
    <Data ElementName="accepted" Type="u32" If="action == 2"/>
    <Data ElementName="gold" Type="u32" If="action == 3"/>
    <Data ElementName="platinum" Type="u32" If="action == 3"/>
  </Struct>

  <!-- The state of a trade. ServUO ends the frame as early as it can. -->
  <Struct Name="SecureTradeUpdate" Opcode="0x6F" Direction="to_client" Length="variable">
    <Data ElementName="action" Type="u8" Enum="TradeAction"/>
    <Data ElementName="serial" Type="u32"/> <!-- the other mobile when it opens, and then the player's container -->
    <Data ElementName="own_container_serial" Type="u32" If="action == 0"/>
    <Data ElementName="other_container_serial" Type="u32" If="action == 0"/>
    <Data ElementName="unknown1" Type="u32" If="action == 1 and remaining"/>
    <Data ElementName="unknown2" Type="u32" If="action == 1 and remaining"/>
    <Data ElementName="own_accepted" Type="u32" If="action == 2"/>
    <Data ElementName="other_accepted" Type="u32" If="action == 2"/>
    <Data ElementName="gold" Type="u32" If="action in 3, 4"/>
    <Data ElementName="platinum" Type="u32" If="action in 3, 4"/>
    <Data Type="group" If="remaining">
      <Data ElementName="has_name" Type="u8"/>
      <Data ElementName="name" Type="text" Length="30" If="has_name"/>
    </Data>
  </Struct>
</Protocol>
