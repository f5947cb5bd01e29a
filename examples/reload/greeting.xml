<!-- Edit and save this while the example runs. -->
<Struct Name="Greeting" ClientVersion="1">
  <Data ElementName="text" Type="text" Prefix="u8"/>
  <Data ElementName="players" Type="u16" Default="7"/>
</Struct>
