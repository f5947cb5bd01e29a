package schema

// Severity says how much a diagnostic matters.
type Severity uint8

// The severities, in rising order.
const (
	Note Severity = iota
	Warning
	Error
)

// Diagnostic is one finding about a definition.
type Diagnostic struct {
	File     string
	Line     int
	Severity Severity
	Kind     string
	Message  string
}
