package construct

import (
	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds colours and equipment.

func compound(spelling string) Construct {
	return Construct{Spellings: []string{spelling}, Storage: layout.InImage, Named: true, read: readSize, lower: lowerCompound}
}

func lowerCompound(s *Site) step.Step {
	if s.Type == types.DataStructColor && s.FloatColors {
		return &step.Call{Value: s.Value, Rule: floatColors{s.Def.Order, s.Def.Size * s.Type.Width()}}
	}
	return &step.Move{Numbers: s.numbers()}
}

// floatColors is the rule of colours whose every component is a float.
type floatColors struct {
	order      buffer.ByteOrder
	components int
}

const floatWidth = 4

func (c floatColors) Size() step.Size { return step.Exactly(floatWidth * c.components) }

func (c floatColors) Append(dst, components []byte) ([]byte, error) {
	for _, component := range components {
		dst = c.order.AppendFloatComponent(dst, component)
	}
	return dst, nil
}

func (c floatColors) Consume(src, components []byte) (int, error) {
	for i := range c.components {
		component, err := c.order.ConsumeFloatComponent(src[floatWidth*i:])
		if err != nil {
			return 0, err
		}
		if components != nil {
			components[i] = component
		}
	}
	return floatWidth * c.components, nil
}
