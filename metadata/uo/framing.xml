<Protocol Name="uo" ByteOrder="big" Encoding="windows-1252" Opcode="u8" Length="u16">
  <!-- Ultima Online: the header, and the length of every opcode, so that a frame with no
       struct can still be skipped. A length counts the opcode, and a row holds from its
       client version on. The figures are those of the ClassicUO client; testdata/uo has
       the sources and the places where they differ. -->
  <Frame Opcode="0x00" Length="104"/>
  <Frame Opcode="0x01" Length="5"/>
  <Frame Opcode="0x02" Length="7"/>
  <Frame Opcode="0x03" Length="variable"/>
  <Frame Opcode="0x04" Length="2"/>
  <Frame Opcode="0x05" Length="5"/>
  <Frame Opcode="0x06" Length="5"/>
  <Frame Opcode="0x07" Length="7"/>
  <Frame Opcode="0x08" Length="14"/>
  <Frame Opcode="0x08" Length="15" ClientVersion="6.0.1.7"/>
  <Frame Opcode="0x09" Length="5"/>
  <Frame Opcode="0x0A" Length="11"/>
  <Frame Opcode="0x0B" Length="266"/>
  <Frame Opcode="0x0B" Length="7" ClientVersion="5.0.0.0"/>
  <Frame Opcode="0x0C" Length="variable"/>
  <Frame Opcode="0x0D" Length="3"/>
  <Frame Opcode="0x0E" Length="variable"/>
  <Frame Opcode="0x0F" Length="61"/>
  <Frame Opcode="0x10" Length="215"/>
  <Frame Opcode="0x11" Length="variable"/>
  <Frame Opcode="0x12" Length="variable"/>
  <Frame Opcode="0x13" Length="10"/>
  <Frame Opcode="0x14" Length="6"/>
  <Frame Opcode="0x15" Length="9"/>
  <Frame Opcode="0x16" Length="1"/>
  <Frame Opcode="0x16" Length="variable" ClientVersion="5.0.0.0"/>
  <Frame Opcode="0x17" Length="variable"/>
  <Frame Opcode="0x18" Length="variable"/>
  <Frame Opcode="0x19" Length="variable"/>
  <Frame Opcode="0x1A" Length="variable"/>
  <Frame Opcode="0x1B" Length="37"/>
  <Frame Opcode="0x1C" Length="variable"/>
  <Frame Opcode="0x1D" Length="5"/>
  <Frame Opcode="0x1E" Length="4"/>
  <Frame Opcode="0x1F" Length="8"/>
  <Frame Opcode="0x20" Length="19"/>
  <Frame Opcode="0x21" Length="8"/>
  <Frame Opcode="0x22" Length="3"/>
  <Frame Opcode="0x23" Length="26"/>
  <Frame Opcode="0x24" Length="7"/>
  <Frame Opcode="0x24" Length="9" ClientVersion="7.0.9.0"/>
  <Frame Opcode="0x25" Length="20"/>
  <Frame Opcode="0x25" Length="21" ClientVersion="6.0.1.7"/>
  <Frame Opcode="0x26" Length="5"/>
  <Frame Opcode="0x27" Length="2"/>
  <Frame Opcode="0x28" Length="5"/>
  <Frame Opcode="0x29" Length="1"/>
  <Frame Opcode="0x2A" Length="5"/>
  <Frame Opcode="0x2B" Length="2"/>
  <Frame Opcode="0x2C" Length="2"/>
  <Frame Opcode="0x2D" Length="17"/>
  <Frame Opcode="0x2E" Length="15"/>
  <Frame Opcode="0x2F" Length="10"/>
  <Frame Opcode="0x30" Length="5"/>
  <Frame Opcode="0x31" Length="1"/>
  <Frame Opcode="0x31" Length="variable" ClientVersion="5.0.0.0"/>
  <Frame Opcode="0x32" Length="2"/>
  <Frame Opcode="0x33" Length="2"/>
  <Frame Opcode="0x34" Length="10"/>
  <Frame Opcode="0x35" Length="653"/>
  <Frame Opcode="0x36" Length="variable"/>
  <Frame Opcode="0x37" Length="8"/>
  <Frame Opcode="0x38" Length="7"/>
  <Frame Opcode="0x39" Length="9"/>
  <Frame Opcode="0x3A" Length="variable"/>
  <Frame Opcode="0x3B" Length="variable"/>
  <Frame Opcode="0x3C" Length="variable"/>
  <Frame Opcode="0x3D" Length="2"/>
  <Frame Opcode="0x3E" Length="37"/>
  <Frame Opcode="0x3F" Length="variable"/>
  <Frame Opcode="0x40" Length="201"/>
  <Frame Opcode="0x41" Length="variable"/>
  <Frame Opcode="0x42" Length="variable"/>
  <Frame Opcode="0x43" Length="553"/>
  <Frame Opcode="0x44" Length="713"/>
  <Frame Opcode="0x45" Length="5"/>
  <Frame Opcode="0x46" Length="variable"/>
  <Frame Opcode="0x47" Length="11"/>
  <Frame Opcode="0x48" Length="73"/>
  <Frame Opcode="0x49" Length="93"/>
  <Frame Opcode="0x4A" Length="5"/>
  <Frame Opcode="0x4B" Length="9"/>
  <Frame Opcode="0x4C" Length="variable"/>
  <Frame Opcode="0x4D" Length="variable"/>
  <Frame Opcode="0x4E" Length="6"/>
  <Frame Opcode="0x4F" Length="2"/>
  <Frame Opcode="0x50" Length="variable"/>
  <Frame Opcode="0x51" Length="variable"/>
  <Frame Opcode="0x52" Length="variable"/>
  <Frame Opcode="0x53" Length="2"/>
  <Frame Opcode="0x54" Length="12"/>
  <Frame Opcode="0x55" Length="1"/>
  <Frame Opcode="0x56" Length="11"/>
  <Frame Opcode="0x57" Length="110"/>
  <Frame Opcode="0x58" Length="106"/>
  <Frame Opcode="0x59" Length="variable"/>
  <Frame Opcode="0x5A" Length="variable"/>
  <Frame Opcode="0x5B" Length="4"/>
  <Frame Opcode="0x5C" Length="2"/>
  <Frame Opcode="0x5D" Length="73"/>
  <Frame Opcode="0x5E" Length="variable"/>
  <Frame Opcode="0x5F" Length="49"/>
  <Frame Opcode="0x60" Length="5"/>
  <Frame Opcode="0x61" Length="9"/>
  <Frame Opcode="0x62" Length="15"/>
  <Frame Opcode="0x63" Length="13"/>
  <Frame Opcode="0x64" Length="1"/>
  <Frame Opcode="0x65" Length="4"/>
  <Frame Opcode="0x66" Length="variable"/>
  <Frame Opcode="0x67" Length="21"/>
  <Frame Opcode="0x68" Length="variable"/>
  <Frame Opcode="0x69" Length="variable"/>
  <Frame Opcode="0x6A" Length="3"/>
  <Frame Opcode="0x6B" Length="9"/>
  <Frame Opcode="0x6C" Length="19"/>
  <Frame Opcode="0x6D" Length="3"/>
  <Frame Opcode="0x6E" Length="14"/>
  <Frame Opcode="0x6F" Length="variable"/>
  <Frame Opcode="0x70" Length="28"/>
  <Frame Opcode="0x71" Length="variable"/>
  <Frame Opcode="0x72" Length="5"/>
  <Frame Opcode="0x73" Length="2"/>
  <Frame Opcode="0x74" Length="variable"/>
  <Frame Opcode="0x75" Length="35"/>
  <Frame Opcode="0x76" Length="16"/>
  <Frame Opcode="0x77" Length="17"/>
  <Frame Opcode="0x78" Length="variable"/>
  <Frame Opcode="0x79" Length="9"/>
  <Frame Opcode="0x7A" Length="variable"/>
  <Frame Opcode="0x7B" Length="2"/>
  <Frame Opcode="0x7C" Length="variable"/>
  <Frame Opcode="0x7D" Length="13"/>
  <Frame Opcode="0x7E" Length="2"/>
  <Frame Opcode="0x7F" Length="variable"/>
  <Frame Opcode="0x80" Length="62"/>
  <Frame Opcode="0x81" Length="variable"/>
  <Frame Opcode="0x82" Length="2"/>
  <Frame Opcode="0x83" Length="39"/>
  <Frame Opcode="0x84" Length="69"/>
  <Frame Opcode="0x85" Length="2"/>
  <Frame Opcode="0x86" Length="variable"/>
  <Frame Opcode="0x87" Length="variable"/>
  <Frame Opcode="0x88" Length="66"/>
  <Frame Opcode="0x89" Length="variable"/>
  <Frame Opcode="0x8A" Length="variable"/>
  <Frame Opcode="0x8B" Length="variable"/>
  <Frame Opcode="0x8C" Length="11"/>
  <Frame Opcode="0x8D" Length="variable"/>
  <Frame Opcode="0x8E" Length="variable"/>
  <Frame Opcode="0x8F" Length="variable"/>
  <Frame Opcode="0x90" Length="19"/>
  <Frame Opcode="0x91" Length="65"/>
  <Frame Opcode="0x92" Length="variable"/>
  <Frame Opcode="0x93" Length="99"/>
  <Frame Opcode="0x94" Length="variable"/>
  <Frame Opcode="0x95" Length="9"/>
  <Frame Opcode="0x96" Length="variable"/>
  <Frame Opcode="0x97" Length="2"/>
  <Frame Opcode="0x98" Length="variable"/>
  <Frame Opcode="0x99" Length="26"/>
  <Frame Opcode="0x99" Length="30" ClientVersion="7.0.9.0"/>
  <Frame Opcode="0x9A" Length="variable"/>
  <Frame Opcode="0x9B" Length="258"/>
  <Frame Opcode="0x9C" Length="309"/>
  <Frame Opcode="0x9D" Length="51"/>
  <Frame Opcode="0x9E" Length="variable"/>
  <Frame Opcode="0x9F" Length="variable"/>
  <Frame Opcode="0xA0" Length="3"/>
  <Frame Opcode="0xA1" Length="9"/>
  <Frame Opcode="0xA2" Length="9"/>
  <Frame Opcode="0xA3" Length="9"/>
  <Frame Opcode="0xA4" Length="149"/>
  <Frame Opcode="0xA5" Length="variable"/>
  <Frame Opcode="0xA6" Length="variable"/>
  <Frame Opcode="0xA7" Length="4"/>
  <Frame Opcode="0xA8" Length="variable"/>
  <Frame Opcode="0xA9" Length="variable"/>
  <Frame Opcode="0xAA" Length="5"/>
  <Frame Opcode="0xAB" Length="variable"/>
  <Frame Opcode="0xAC" Length="variable"/>
  <Frame Opcode="0xAD" Length="variable"/>
  <Frame Opcode="0xAE" Length="variable"/>
  <Frame Opcode="0xAF" Length="13"/>
  <Frame Opcode="0xB0" Length="variable"/>
  <Frame Opcode="0xB1" Length="variable"/>
  <Frame Opcode="0xB2" Length="variable"/>
  <Frame Opcode="0xB3" Length="variable"/>
  <Frame Opcode="0xB4" Length="variable"/>
  <Frame Opcode="0xB5" Length="64"/>
  <Frame Opcode="0xB6" Length="9"/>
  <Frame Opcode="0xB7" Length="variable"/>
  <Frame Opcode="0xB8" Length="variable"/>
  <Frame Opcode="0xB9" Length="3"/>
  <Frame Opcode="0xB9" Length="5" ClientVersion="6.0.14.2"/>
  <Frame Opcode="0xBA" Length="6"/>
  <Frame Opcode="0xBA" Length="10" ClientVersion="7.0.9.0"/>
  <Frame Opcode="0xBB" Length="9"/>
  <Frame Opcode="0xBC" Length="3"/>
  <Frame Opcode="0xBD" Length="variable"/>
  <Frame Opcode="0xBE" Length="variable"/>
  <Frame Opcode="0xBF" Length="variable"/>
  <Frame Opcode="0xC0" Length="36"/>
  <Frame Opcode="0xC1" Length="variable"/>
  <Frame Opcode="0xC2" Length="variable"/>
  <Frame Opcode="0xC3" Length="variable"/>
  <Frame Opcode="0xC4" Length="6"/>
  <Frame Opcode="0xC5" Length="203"/>
  <Frame Opcode="0xC6" Length="1"/>
  <Frame Opcode="0xC7" Length="49"/>
  <Frame Opcode="0xC8" Length="2"/>
  <Frame Opcode="0xC9" Length="6"/>
  <Frame Opcode="0xCA" Length="6"/>
  <Frame Opcode="0xCB" Length="7"/>
  <Frame Opcode="0xCC" Length="variable"/>
  <Frame Opcode="0xCD" Length="1"/>
  <Frame Opcode="0xCE" Length="variable"/>
  <Frame Opcode="0xCF" Length="78"/>
  <Frame Opcode="0xD0" Length="variable"/>
  <Frame Opcode="0xD1" Length="2"/>
  <Frame Opcode="0xD2" Length="25"/>
  <Frame Opcode="0xD3" Length="variable"/>
  <Frame Opcode="0xD4" Length="variable"/>
  <Frame Opcode="0xD5" Length="variable"/>
  <Frame Opcode="0xD5" Length="9" ClientVersion="7.0.104.0"/>
  <Frame Opcode="0xD6" Length="variable"/>
  <Frame Opcode="0xD7" Length="variable"/>
  <Frame Opcode="0xD8" Length="variable"/>
  <Frame Opcode="0xD9" Length="268"/>
  <Frame Opcode="0xDA" Length="variable"/>
  <Frame Opcode="0xDB" Length="variable"/>
  <Frame Opcode="0xDC" Length="9"/>
  <Frame Opcode="0xDD" Length="variable"/>
  <Frame Opcode="0xDE" Length="variable"/>
  <Frame Opcode="0xDF" Length="variable"/>
  <Frame Opcode="0xE0" Length="variable"/>
  <Frame Opcode="0xE1" Length="9"/>
  <Frame Opcode="0xE1" Length="variable" ClientVersion="5.0.9.0"/>
  <Frame Opcode="0xE2" Length="10"/>
  <Frame Opcode="0xE3" Length="77"/>
  <Frame Opcode="0xE3" Length="variable" ClientVersion="6.0.1.3"/>
  <Frame Opcode="0xE4" Length="variable"/>
  <Frame Opcode="0xE5" Length="variable"/>
  <Frame Opcode="0xE6" Length="variable"/>
  <Frame Opcode="0xE6" Length="5" ClientVersion="6.0.1.3"/>
  <Frame Opcode="0xE7" Length="variable"/>
  <Frame Opcode="0xE7" Length="12" ClientVersion="6.0.1.3"/>
  <Frame Opcode="0xE8" Length="variable"/>
  <Frame Opcode="0xE8" Length="13" ClientVersion="6.0.1.3"/>
  <Frame Opcode="0xE9" Length="variable"/>
  <Frame Opcode="0xE9" Length="75" ClientVersion="6.0.1.3"/>
  <Frame Opcode="0xEA" Length="variable"/>
  <Frame Opcode="0xEA" Length="3" ClientVersion="6.0.1.3"/>
  <Frame Opcode="0xEB" Length="variable"/>
  <Frame Opcode="0xEC" Length="variable"/>
  <Frame Opcode="0xED" Length="variable"/>
  <Frame Opcode="0xEE" Length="variable"/>
  <Frame Opcode="0xEE" Length="10" ClientVersion="7.0.0.0"/>
  <Frame Opcode="0xEF" Length="21"/>
  <Frame Opcode="0xF0" Length="variable"/>
  <Frame Opcode="0xF1" Length="variable"/>
  <Frame Opcode="0xF1" Length="9" ClientVersion="7.0.9.0"/>
  <Frame Opcode="0xF2" Length="variable"/>
  <Frame Opcode="0xF2" Length="25" ClientVersion="7.0.9.0"/>
  <Frame Opcode="0xF3" Length="24"/>
  <Frame Opcode="0xF3" Length="26" ClientVersion="7.0.9.0"/>
  <Frame Opcode="0xF4" Length="variable"/>
  <Frame Opcode="0xF5" Length="21"/>
  <Frame Opcode="0xF6" Length="variable"/>
  <Frame Opcode="0xF7" Length="variable"/>
  <Frame Opcode="0xF8" Length="106"/>
  <Frame Opcode="0xF9" Length="variable"/>
  <Frame Opcode="0xFA" Length="1"/>
  <Frame Opcode="0xFB" Length="2"/>
  <Frame Opcode="0xFC" Length="variable"/>
  <Frame Opcode="0xFD" Length="variable"/>
  <Frame Opcode="0xFD" Length="2" ClientVersion="7.0.104.0"/>
  <Frame Opcode="0xFE" Length="variable"/>
  <Frame Opcode="0xFF" Length="variable"/>
</Protocol>
