<Protocol Name="lobby" States="hello, play">
  <Header><Length Type="varint"/><Opcode Type="varint"/></Header>
  <Struct Name="Hello" Opcode="0" State="hello" Direction="to_server">
    <Data ElementName="key" Type="u8"/>
  </Struct>
  <Struct Name="Say" Opcode="0" State="play">
    <Data ElementName="text" Type="text"/>
  </Struct>
</Protocol>
