<Struct Name="Score" ClientVersion="1">
  <Data ElementName="points" Type="u8" Codec="digit"/>
</Struct>
