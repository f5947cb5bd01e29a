-- Made-up numbers.
INSERT INTO opcodes (version_range1, version_range2, name, opcode) VALUES
  (300, 374, 'OP_LoginRequestMsg', 0),
  (300, 374, 'OP_LoginReplyMsg', 4),
  (300, 374, 'OP_AllCharactersDescReplyMsg', 9),
  (300, 374, 'OP_ClientCmdMsg', 50),
  (300, 374, 'OP_EqCreateGhostCmd', 400),
  (300, 374, 'OP_EqUpdateGhostCmd', 401),
  (300, 374, 'OP_EqDestroyGhostCmd', 402),
  (1096, 1199, 'OP_LoginRequestMsg', 0),
  (1096, 1199, 'OP_LoginReplyMsg', 4),
  (1096, 1199, 'OP_AllCharactersDescReplyMsg', 10),
  (1096, 1199, 'OP_ClientCmdMsg', 58),
  (1096, 1199, 'OP_EqCreateGhostCmd', 514),
  (1096, 1199, 'OP_EqUpdateGhostCmd', 515),
  (1096, 1199, 'OP_EqDestroyGhostCmd', 516);
