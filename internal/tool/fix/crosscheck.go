package fix

import (
	"errors"
	"io"
	"strings"

	"github.com/beevik/etree"
)

var errCrossCheck = errors.New("mending its text and mending its XML tree give different results")

// crossCheck verifies the edits with a second XML parser, etree. It applies them to the tree
// of before, and compares the result with the tree of after. The file is not written from
// that tree, because etree would change spacing and quotes. If etree cannot read the file,
// only the loader's check applies.
func crossCheck(before, after string, edits []edit) error {
	want, readable := readTree(before)
	if !readable {
		return nil
	}
	elements := appendElements(nil, &want.Element)
	for _, e := range edits {
		if e.tag >= len(elements) || e.attr >= len(elements[e.tag].Attr) {
			return errCrossCheck
		}
		if attr := &elements[e.tag].Attr[e.attr]; e.isName {
			attr.Key = e.text
		} else {
			attr.Value = strings.TrimSpace(attr.Value)
		}
	}
	got, readable := readTree(after)
	if !readable {
		return errCrossCheck
	}
	wantText, wantErr := want.WriteToString()
	if gotText, err := got.WriteToString(); err != nil || wantErr != nil || gotText != wantText {
		return errCrossCheck
	}
	return nil
}

func readTree(text string) (*etree.Document, bool) {
	doc := etree.NewDocument()
	doc.ReadSettings = etree.ReadSettings{
		PreserveDuplicateAttrs: true,
		// The text is decoded already, whatever it declares.
		CharsetReader: func(_ string, r io.Reader) (io.Reader, error) { return r, nil },
	}
	return doc, doc.ReadFromString(text) == nil
}

// appendElements appends the elements below parent in the order of their start tags.
func appendElements(list []*etree.Element, parent *etree.Element) []*etree.Element {
	for _, child := range parent.ChildElements() {
		list = appendElements(append(list, child), child)
	}
	return list
}
