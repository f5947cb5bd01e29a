package opcodefile_test

import (
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2/internal/opcodefile"
)

// parse reads text, in which ~ stands for a backquote, and lists its rows.
func parse(text string) (string, error) {
	if !strings.HasPrefix(text, "\x1f") {
		text = strings.ReplaceAll(text, "~", "`")
	}
	file, err := opcodefile.Parse("f", []byte(text))
	var rows []string
	for _, g := range file.Groups {
		for _, row := range g.Rows {
			rows = append(rows, fmt.Sprintf("%v-%v %s=%d", g.First, g.Last, row.Name, row.Opcode))
		}
	}
	return strings.Join(rows, ", "), err
}

const mysqldump = `mysqldump: [Warning] Using a password on the command line interface can be insecure.
/*M!999999\- enable the sandbox mode */
-- It's a dump; INSERT INTO opcodes VALUES (1,1,1,'OP_Comment',1);
# another comment's here
/*!40101 SET NAMES utf8mb4 */;
INSERT INTO ~notes~ VALUES (1,'it\'s; INSERT INTO opcodes VALUES (1);','a''b\\',"
OP_Text=0x01");
INSERT INTO ~login_opcodes~ VALUES (1,1,1,'OP_Other',1);
DROP TABLE IF EXISTS ~opcodes~;
CREATE TABLE IF NOT EXISTS ~opcodes~ (
  ~id~ int(10) unsigned NOT NULL AUTO_INCREMENT,
  ~version_range1~ smallint(5) unsigned NOT NULL DEFAULT 0,
  ~version_range2~ smallint(5) unsigned NOT NULL DEFAULT 0,
  ~name~ varchar(255) NOT NULL DEFAULT '',
  ~opcode~ smallint(5) unsigned NOT NULL DEFAULT 0,
  ~table_data_version~ smallint(5) NOT NULL DEFAULT 1,
  PRIMARY KEY (~id~),
  UNIQUE KEY ~newindex~ (~version_range1~,~name~,~version_range2~)
) ENGINE=InnoDB;
LOCK TABLES ~opcodes~ WRITE;
DELETE FROM ~opcodes~;
/*!40000 ALTER TABLE ~opcodes~ DISABLE KEYS */;
INSERT INTO ~opcodes~ VALUES (7,100,199,'OP_A',300,1);
UNLOCK TABLES;
DROP TABLE IF EXISTS ~zones~;
`

const (
	insert = "INSERT INTO ~opcodes~ VALUES "
	rowA   = "100-199 OP_A=300"
)

var accepted = []struct{ name, text, rows string }{
	{"six values", insert + "(7,100,199,'OP_A',300,1),(8,1,70766,'OP_B',12,1);", "1-70766 OP_B=12, " + rowA},
	{"five values", insert + "(7,100,199,'OP_A',300);", rowA},
	{"four columns", "INSERT INTO ~opcodes~ (~version_range1~,~version_range2~,~name~,~opcode~) VALUES (100,199,'OP_A',300);", rowA},
	{"six columns", "INSERT INTO ~opcodes~ (~id~, ~version_range1~, ~version_range2~, ~name~, ~opcode~, ~table_data_version~) VALUES\n" +
		"\t(7, 100, 199, 'OP_A', 300, 1);", rowA},
	{"any order and case", `insert into db.Opcodes(Opcode,x,name,version_range2,version_range1)value('300',-1,"OP_A",0xc7,'100')`, rowA},
	{"null id", insert + "(NULL,100,199,'OP_A',300,NULL)", rowA},
	{"mysqldump", mysqldump, rowA},
	{"CRLF and a mark", "\ufeff" + strings.ReplaceAll(mysqldump, "\n", "\r\n"), rowA},
	{"CR", strings.ReplaceAll(mysqldump, "\n", "\r"), rowA},
	{"order from CREATE TABLE", "CREATE TABLE opcodes (name enum('a','b'), opcode decimal(5,0), version_range1 int, version_range2 int, KEY (name));" +
		insert + "('OP_A',300,100,199);", rowA},
	{"repeat", insert + "(1,100,199,'OP_A',300),(2,100,199,'op_a',300);", rowA},
	{"IGNORE", "INSERT IGNORE INTO opcodes VALUES (1,100,199,'OP_A',300),(2,100,199,'OP_A',1);", rowA},
	{"REPLACE", insert + "(1,100,199,'OP_A',1)\nREPLACE INTO opcodes VALUES (2,100,199,'OP_A',300);", rowA},
	{"escapes", insert + `(1,1,2,'OP_A''s\'\r\n',3);`, "1-2 OP_A's'=3"},
	{"flat", "# it's flat\n#OP_Old=0x1\n[ops]\nOP_A=0x012C\r\n OP_B = 0Xffff # note\nOP_C=\nInsert more into opcodes here", "0-latest OP_A=300, 0-latest OP_B=65535"},
	{"quotes", "OP_A=\"0x012C\"\n'OP_B' = '0x1'", "0-latest OP_A=300, 0-latest OP_B=1"},
	{"two databases that agree", "USE ~login~;\n" + mysqldump + "USE world;\n" + mysqldump + insert + "(8,200,299,'OP_A',1);", rowA + ", 200-299 OP_A=1"},
	{"two dumps joined", mysqldump + mysqldump, rowA},
	{"a change to another database", insert + "(7,100,199,'OP_A',300); DELETE FROM login.opcodes;", rowA},
	{"gzip", zipped(mysqldump), rowA},
	{"flat in UTF-16", "\xff\xfeO\x00P\x00_\x00A\x00=\x000\x00x\x001\x00", "0-latest OP_A=1"},
}

func TestAccepted(t *testing.T) {
	for _, tc := range accepted {
		t.Run(tc.name, func(t *testing.T) {
			rows, err := parse(tc.text)
			require.NoError(t, err)
			assert.Equal(t, tc.rows, rows)
		})
	}
}

var refused = map[string]string{
	"":                              "f: no opcodes found",
	"INSERT INTO items VALUES (1);": "f: no opcodes found",
	"\nOP_A=0x10000":                `f:2: OP_A is "0x10000", want a number`,
	"OP_A=0x1O":                     `f:1: OP_A is "0x1O"`,
	"OP_A=0x1\nop_a=0x2":            "f:2: op_a is 2 here, but 1 on line 1 (all versions)",
	"\n/* open":                     "f:2: unclosed comment",
	"INSERT INTO opcodes (name,opcode) VALUES ('OP_A',1);": "f:1: the column version_range1 is missing",
	"INSERT INTO opcodes SELECT * FROM old;":               `f:1: expected "VALUES", found "SELECT"`,
	insert + "\n(1,2,'OP_A',3);":                           "f:2: the row has 4 values, want 5",
	insert + "(1,1,2,'OP_A',3,1,1);":                       "f:1: the row has 7 values, want 6",
	insert + "(1,1,2,'OP_A',65536);":                       `f:1: opcode of "OP_A" is "65536", want a number from 0 to 65535`,
	insert + "(1,-1,2,'OP_A',3);":                          `f:1: version_range1 of "OP_A" is "-1"`,
	insert + "(1,1,2,NULL,3);":                             `f:1: name is "NULL"`,
	insert + "(1,1,2,'OP_A',3.5);":                         `f:1: expected ")", found "."`,
	insert + "(1,1,2,'OP_A',3),\n(2,1,2,'OP_":              "f:2: unclosed quote",
	insert + "(1,1,2,'OP_A',3),":                           `f:1: expected "(", found the end of the file`,
	insert + "(1,1,2,'OP_A',3)\n(2,1,2,'OP_B',4);":         `f:2: expected "," or ";" after a row`,
	insert + "(1,1,2,'OP_A',3),\n(2,1,2,'OP_A',4);":        "f:2: OP_A is 4 here, but 3 on line 1 (versions 1-2)",
	insert + "(1,1,2,'OP_A',3);\nUPDATE opcodes SET x=4;":  "f:2: UPDATE changes rows that were already read",
}

func TestRefused(t *testing.T) {
	for text, message := range refused {
		_, err := parse(text)
		assert.ErrorContains(t, err, message)
	}
}

func TestDatabasesThatDiffer(t *testing.T) {
	other := strings.ReplaceAll(mysqldump, ",300,", ",301,")
	for text, message := range map[string]string{
		"USE login;\n" + mysqldump + "USE ~world~;\n" + other: "of the database login from line 24 on and of the database world from line 50 on",
		mysqldump + other: "f:48: OP_A is 301 here, but 300 on line 23",
		"REPLACE INTO a.opcodes VALUES (1,1,2,'OP_A',3); REPLACE INTO b.opcodes VALUES (1,1,2,'OP_A',4);":             "'mysqldump b opcodes'",
		"INSERT IGNORE INTO a.opcodes VALUES (1,1,2,'OP_A',3); INSERT IGNORE INTO b.opcodes VALUES (1,1,2,'OP_A',4);": "OP_A is 4 here",
		mysqldump + strings.ReplaceAll(mysqldump, ",100,", ",150,"):                                                   "versions 150-199 overlap versions 100-199",
	} {
		_, err := parse(text)
		assert.ErrorContains(t, err, message)
		assert.ErrorContains(t, err, "choose one")
	}
}

func TestSkippedLines(t *testing.T) {
	for _, line := range []string{"OP_B=300", "OP_B = 012C", "OP_B: 0x12", "OP_B\t0x12", "OP_B=$12", `"OP_B",18`, "OP_B C=0x1", "Demo=0x12", "#define OP_B 0x12"} {
		file, err := opcodefile.Parse("f", []byte("OP_A=0x1\n"+line+"\n#OP_C=3\nOP_D=\nname=value"))
		require.NoError(t, err)
		require.Len(t, file.Skipped, 1, line)
		assert.ErrorContains(t, file.Skipped[0], fmt.Sprintf("f:2: %q is skipped", line))
		_, err = parse(line)
		assert.ErrorContains(t, err, "f:1: ")
	}
}

func zipped(text string) string {
	var file strings.Builder
	w := gzip.NewWriter(&file)
	_, _ = w.Write([]byte(strings.ReplaceAll(text, "~", "`"))) // A strings.Builder takes all.
	_ = w.Close()
	return file.String()
}

func TestBadGzip(t *testing.T) {
	_, err := opcodefile.Parse("f", []byte(zipped(mysqldump)[:100]))
	require.ErrorContains(t, err, "f: the gzip file is damaged")
	_, err = opcodefile.Parse("f", []byte(strings.Repeat(zipped(strings.Repeat(" ", 1<<20)), 257)))
	require.ErrorContains(t, err, "f: the gzip file holds more than 256 MiB")
}

func TestCutRowIsRefused(t *testing.T) {
	const text = insert + "(7,100,199,'OP_A',300,1)"
	for n := range len(text) {
		_, err := parse(text[:n])
		assert.Error(t, err, text[:n])
	}
}

func TestLongLine(t *testing.T) {
	const n = 40_000
	rows := make([]string, n)
	for i := range rows {
		rows[i] = fmt.Sprintf("(%d,1,2,'OP_Number%d',%d,1)", i, i, i)
	}
	file, err := opcodefile.Parse("f", []byte("INSERT INTO opcodes VALUES "+strings.Join(rows, ",")))
	require.NoError(t, err)
	require.Len(t, file.Groups[0].Rows, n)
	assert.EqualValues(t, n-1, file.Groups[0].Rows[n-1].Opcode)
}

func FuzzParse(f *testing.F) {
	for _, tc := range accepted {
		f.Add(tc.text)
	}
	for text := range refused {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if rows, err := parse(text); err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "f:"), err)
		} else {
			require.NotEmpty(t, rows)
		}
	})
}
