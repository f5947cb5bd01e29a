// Package loader turns XML into definitions. It finds every error in them, and the
// warnings that one element shows by itself; package lint finds the rest.
package loader

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/parser"
)

// These limits bound the loader's own time and memory. The limits on the size of
// a struct are in package schema.
const (
	maxParts    = 1 << 20 // elements and tests of conditions, in one file
	maxStructs  = 1 << 17 // in one set
	maxVersions = 1 << 14 // of one struct
	maxBreaks   = 256     // client versions that one struct or one opcode's Frames tell apart
	maxValue    = 4096    // bytes in the value of an attribute
	maxNames    = 128     // in the list of a condition
)

// quoted is text from the file, for a message.
type quoted = report.Quoted

// File is a file of definitions that has not been opened yet.
type File struct {
	Name string // for diagnostics
	Open func() (io.ReadCloser, error)
	// Codecs holds those that come with the file, for the names that the builder lacks.
	Codecs map[string]buffer.BytesCodec
}

func (f File) parse(h parser.Handler) error {
	r, err := f.Open()
	if err != nil {
		return err
	}
	return errors.Join(parser.ParseReader(f.Name, r, h), r.Close())
}

// Result is the outcome of a load.
type Result struct {
	Diagnostics []schema.Diagnostic
	// Failed says that there is an error, so the draft must not be put in force.
	Failed bool
	// Partial says that a fault kept whole structs out of the draft.
	Partial bool
	// Causes holds the errors of reading, and the sentinels of exceeded limits.
	Causes []error
}

// Load reads files into a draft, in order. It goes on after an error, to find the others.
func Load(draft *catalog.Draft, files []File) Result {
	l := loader{draft: draft, refused: map[string]bool{}}
	for _, file := range files {
		if !l.halted {
			l.load(file)
		}
	}
	l.explainDangling()
	l.result.Diagnostics, l.result.Failed = l.list.Diagnostics, l.errors() > 0
	return l.result
}

// loader handles the parser's events for all the files of one load.
type loader struct {
	draft  *catalog.Draft
	list   report.List
	result Result
	halted bool // whether a limit has ended the load

	refused      map[string]bool // names of structs that an error kept out
	breaks       int             // how many client versions the conditions of all added structs test
	dangling     []reference
	ownsProtocol bool // the draft's Protocol is a copy that may be changed

	fileState
	tag     tag
	current structState
	// fields holds the content of the open struct and of each open container, in turn.
	fields []schema.Field
}

// fileState is what the loader knows of the file that it is reading.
type fileState struct {
	file    string
	codecs  map[string]buffer.BytesCodec
	open    []element
	skipped int // the depth inside an element whose content is ignored
	parts   int
	defines bool // the file has something to load
	root    rootState
	huffman *huffmanState
	enum    construct.Names // the last Enum or Flags element
	comment commentState
}

func (l *loader) load(file File) {
	l.fileState = fileState{file: file.Name, codecs: file.Codecs, open: []element{eFile}}
	before := l.errors()
	if err := file.parse(l); err != nil {
		l.result.Partial = true
		l.parseFailed(err)
	}
	if !l.defines && l.errors() == before {
		l.fail(1, "no-struct", "the file is empty of definitions: it has no Struct element")
	}
}

func (l *loader) parseFailed(err error) {
	var joined interface{ Unwrap() []error }
	var syntax *parser.SyntaxError
	switch {
	case errors.As(err, &joined):
		for _, err := range joined.Unwrap() {
			l.parseFailed(err)
		}
	case !errors.As(err, &syntax):
		l.result.Causes = append(l.result.Causes, err)
		if path := (*fs.PathError)(nil); errors.As(err, &path) {
			err = path.Err
		}
		l.fail(0, "unreadable", "%s", strings.TrimPrefix(err.Error(), textfile.Escape(l.file)+": "))
	case errors.Is(err, parser.ErrLimit):
		l.result.Causes = append(l.result.Causes, parser.ErrLimit)
		l.exceed(syntax.Line, "%s", syntax.Message)
	default:
		l.fail(syntax.Line, "syntax", "%s", syntax.Message)
	}
}

func (l *loader) errors() int { return l.list.Count(schema.Error) }

func (l *loader) note(line int, kind, format string, args ...any) {
	l.list.Add(l.file, line, schema.Note, kind, format, args...)
}

func (l *loader) warn(line int, kind, format string, args ...any) {
	l.list.Add(l.file, line, schema.Warning, kind, format, args...)
}

func (l *loader) fail(line int, kind, format string, args ...any) {
	l.list.Add(l.file, line, schema.Error, kind, format, args...)
	if l.list.Full(schema.Error) {
		l.halted, l.result.Partial = true, true
	}
}

// exceed reports an exceeded limit. The load goes on, to find other faults.
func (l *loader) exceed(line int, format string, args ...any) {
	l.fail(line, "limit", format, args...)
	l.result.Partial = true
	if !slices.Contains(l.result.Causes, buffer.ErrLimit) {
		l.result.Causes = append(l.result.Causes, buffer.ErrLimit)
	}
}

// halt reports an exceeded limit, and ends the load.
func (l *loader) halt(line int, format string, args ...any) {
	if !l.halted {
		l.exceed(line, format, args...)
	}
	l.halted = true
}

// spend counts elements and tests of conditions against maxParts.
func (l *loader) spend(line, parts int) {
	l.parts += parts
	if l.parts > maxParts {
		l.halt(line, "the file has more elements and tests than the limit of %d", maxParts)
	}
}

// StartElement implements [parser.Handler].
func (l *loader) StartElement(e *parser.Element) {
	l.spend(e.Line, 1)
	if l.halted {
		e.Stop()
		return
	}
	if l.skipped > 0 {
		l.skipped++
		return
	}
	if kind := l.classify(e); kind != eComment && l.start(kind, e) {
		l.open = append(l.open, kind)
	} else {
		l.skipped = 1
	}
}

// classify returns the kind of element that e is read as, or eComment if it is ignored.
func (l *loader) classify(e *parser.Element) element {
	parent, kind := l.open[len(l.open)-1], findElement(e.Name)
	switch {
	case kind == eComment || slices.Contains(elements[parent].children, kind):
		return kind
	case parent == eFile && strings.EqualFold(e.Name, "EQ2EmulatorRewrite"):
		l.fail(e.Line, "other-dialect", "the root EQ2EmulatorRewrite marks another dialect, which would be misread")
		l.result.Partial = true
	case kind != eFile && parent == eFile:
		l.warn(e.Line, "ignored-element", "<%v> is ignored at the top of a file", kind)
	case kind != eFile:
		l.warn(e.Line, "ignored-element", "<%v> is ignored inside <%v>", kind, parent)
	case parent == eFile:
		l.warn(e.Line, "unknown-element", "unknown root %v is read as EQ2Emulator%s", quoted(e.Name), l.list.Hint(e.Name, parent.childNames))
		return eEmulator
	case !l.list.Full(schema.Warning):
		l.warn(e.Line, "unknown-element", "unknown element %v is ignored%s", quoted(e.Name), l.list.Hint(e.Name, parent.childNames))
	}
	return eComment
}

// start handles a start tag, and reports whether the element's content is to be read.
func (l *loader) start(kind element, e *parser.Element) bool {
	if (kind == eData || kind >= eSwitch && kind <= eDefault) && !l.admitData(kind, e.Line) {
		return false
	}
	l.readTag(kind, e)
	before, enter := l.errors(), true
	switch kind {
	case eProtocol:
		l.startProtocol()
	case eOverlay:
		l.startOverlay()
	case eStruct:
		l.startStruct()
	case eData:
		l.startData()
	case eFrame:
		l.addFrame()
	case eHuffman:
		enter = l.startHuffman()
	case eCode:
		l.addCode()
	case eSwitch:
		enter = l.startSwitch()
	case eCase, eDefault:
		l.startCase()
	case eEnum, eFlags:
		l.startEnum()
	case eValue:
		l.addValue()
	case eHeader:
		l.startHeader()
	case eOpcode, eLength:
		l.addHeaderPart()
	default:
	}
	if l.errors() == before { // An error may have kept attributes from being read.
		l.warnUnused()
	}
	return enter
}

// EndElement implements [parser.Handler].
func (l *loader) EndElement(string) {
	if l.halted {
		return
	}
	if l.skipped > 0 {
		l.skipped--
		return
	}
	kind := l.open[len(l.open)-1]
	l.open = l.open[:len(l.open)-1]
	switch kind {
	case eData, eCase, eDefault:
		l.endData()
	case eSwitch:
		l.endSwitch()
	case eHeader:
		l.endHeader()
	case eStruct:
		l.endStruct()
	case eHuffman:
		l.endHuffman()
	case eProtocol, eOverlay:
		l.root = rootState{}
	default:
	}
}

// Text implements [parser.Handler].
func (l *loader) Text(text string, line int) {
	if !l.halted && l.skipped == 0 && !l.list.Full(schema.Warning) {
		l.warn(line, "stray-text", "stray text %v is ignored", quoted(text))
	}
}

// CodePage implements [textfile.CodePageHandler].
func (l *loader) CodePage(c textfile.CodePage) {
	harm := ""
	if c.Mixed {
		harm = ", which garbles the UTF-8 text in it"
	}
	l.warn(c.Line, "not-utf-8", "the byte 0x%02X is not UTF-8, so the whole file is read as Windows-1252%s; save it as UTF-8", c.Byte, harm)
}
