package main

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/uo"
)

const (
	// A whole book fits one frame. The limits of text are in bytes.
	bookPages, maxLines          = 16, 8
	maxLine, maxTitle, maxAuthor = 120, 120, 60
	// pageRequest, as the line count of a page, asks for that page.
	pageRequest = 0xFFFF
)

// book holds its text as the bytes that a client sent, which need not be UTF-8.
type book struct {
	title, author string
	pages         [bookPages][]uo.BookPagesPageLine
	isWritable    bool
}

var guide = &book{title: "A guide", author: "The shard", pages: [bookPages][]uo.BookPagesPageLine{
	{{Text: "Welcome to Britain."}, {Text: "Write in your journal,"}, {Text: "and drop it for a friend."}},
	{{Text: "The Help button"}, {Text: "opens a gump."}},
}}

// canWrite reports whether a book is writable, and is worn by the player or lies in its backpack.
func (c *session) canWrite(it *item) bool {
	return it.book.isWritable && slices.Contains(c.carried, it)
}

func (c *session) openBook(it *item) {
	header := uo.BookHeader{Serial: it.serial, Flag: 1, PageCount: bookPages, Title: it.book.title, Author: it.book.author}
	if c.canWrite(it) {
		header.Writable = 1
	}
	content := uo.BookPages{Serial: it.serial}
	for i, lines := range it.book.pages {
		content.Pages = append(content.Pages, uo.BookPagesPage{PageNumber: uint16(i + 1), Lines: lines})
	}
	send(c, header)
	send(c, content)
}

// bookHeader saves a title and an author.
func (c *session) bookHeader(p *uo.BookHeader) {
	it := c.atHand(p.Serial)
	if it != nil && it.book != nil && c.canWrite(it) && len(p.Title) <= maxTitle && len(p.Author) <= maxAuthor {
		it.book.title, it.book.author = p.Title, p.Author
	}
}

// bookPages saves pages, and sends those that are asked for. One frame can do both.
func (c *session) bookPages(p *uo.BookPages) {
	it := c.atHand(p.Serial)
	if it == nil || it.book == nil || len(p.Pages) > bookPages {
		return
	}
	answer := uo.BookPages{Serial: it.serial}
	for _, page := range p.Pages {
		switch i := int(page.PageNumber) - 1; {
		case i < 0 || i >= bookPages:
		case page.LineCount == pageRequest:
			answer.Pages = append(answer.Pages, uo.BookPagesPage{PageNumber: page.PageNumber, Lines: it.book.pages[i]})
		case c.canWrite(it) && fitsPage(page.Lines):
			it.book.pages[i] = slices.Clone(page.Lines) // The packet is reused for the next frame.
		}
	}
	if len(answer.Pages) > 0 {
		send(c, answer)
	}
}

func fitsPage(lines []uo.BookPagesPageLine) bool {
	return len(lines) <= maxLines && !slices.ContainsFunc(lines, func(line uo.BookPagesPageLine) bool { return len(line.Text) > maxLine })
}
