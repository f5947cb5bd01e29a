-- Made-up numbers. The older clients have no OP_LootMsg.
INSERT INTO opcodes (version_range1, version_range2, name, opcode) VALUES
  (300, 374, 'OP_ClientCmdMsg', 50),
  (300, 374, 'OP_EqUpdateGhostCmd', 401),
  (300, 374, 'OP_EqExamineInfoCmd', 402),
  (1096, 1199, 'OP_ClientCmdMsg', 58),
  (1096, 1199, 'OP_LootMsg', 90),
  (1096, 1199, 'OP_EqUpdateGhostCmd', 515),
  (1096, 1199, 'OP_EqExamineInfoCmd', 516);
