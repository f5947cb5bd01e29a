// Package types holds the small value types that the other packages share: field
// types, colours, equipment, client versions and directions.
package types

// Color is the value of a color field: three bytes on the wire, in this order.
type Color struct {
	Red, Green, Blue uint8
}

// Equipment is the value of an equipment field: eight bytes on the wire, in this order.
type Equipment struct {
	Model     uint16
	Color     Color
	Highlight Color
}
