package command

import (
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/metadata"
)

// Option is a setting for [Main] and [Run].
type Option struct{ apply func(*tool) }

// tool is what a program has added to the command.
type tool struct {
	builderOptions []builder.Option
	startHook      func(*workbench.Link) workbench.Hook
}

func newTool(opts []Option) *tool {
	t := &tool{builderOptions: allEncodings()}
	for name, codec := range metadata.Codecs() { // An edited copy of a built-in protocol needs them too.
		t.builderOptions = append(t.builderOptions, builder.WithBytesCodec(name, codec))
	}
	for _, o := range opts {
		if o.apply != nil {
			o.apply(t)
		}
	}
	return t
}

// WithBuilderOptions gives options, such as codecs, to every builder that the command and its page make.
func WithBuilderOptions(opts ...builder.Option) Option {
	return Option{func(t *tool) { t.builderOptions = append(t.builderOptions, opts...) }}
}
