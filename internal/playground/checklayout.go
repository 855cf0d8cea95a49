package playground

import (
	"slices"
	"strings"
)

// layout checks the components of a message that has IS_COMPONENTS_V2.
func (p *problems) layout(components []Component) {
	count, length := 0, 0
	for c := range walk(components) {
		count, length = count+1, length+units(c.Content)
	}
	if count > 40 {
		p.add("components", "COMPONENT_MAX_TOTAL_COMPONENTS_EXCEEDED", "A message holds 40 components, not %d.", count)
	}
	if length > 4000 {
		p.add("components", "COMPONENT_DISPLAYABLE_TEXT_SIZE_EXCEEDED", "A message's texts hold 4000 characters, not %d.", length)
	}
	controls := controlCheck{problems: p, ids: map[string]bool{}}
	for i := range components {
		controls.component(nth("components", i), &components[i], append(inContainer(), Container)...)
	}
	controls.done()
}

func inContainer() []ControlType {
	return []ControlType{actionRow, Section, TextDisplay, Gallery, FileDisplay, Separator}
}

func (p *controlCheck) component(path string, c *Component, allowed ...ControlType) {
	if !slices.Contains(allowed, c.Type) {
		p.add(path+".type", "UNION_TYPE_CHOICES", "Type %d cannot stand here, only %v.", c.Type, allowed)
		return
	}
	children := func(most int, allowed ...ControlType) {
		p.between(path+".components", len(c.Components), 1, most)
		for i := range c.Components {
			p.component(nth(path+".components", i), &c.Components[i], allowed...)
		}
	}
	switch c.Type {
	case actionRow:
		p.controls(path, c.row())
	case Button:
		p.control(path, c.Control, true)
	case Container:
		p.between(path+".accent_color", valueOr(c.Accent, 0), 0, 0xFFFFFF)
		children(40, inContainer()...)
	case Section:
		children(3, TextDisplay)
		p.component(path+".accessory", new(valueOr(c.Accessory, Component{})), Button, Thumbnail)
	case TextDisplay:
		p.length(path+".content", strings.TrimSpace(c.Content), 1, 4000)
	case Thumbnail:
		p.picture(path, c.Picture)
	case Gallery:
		p.between(path+".items", len(c.Pictures), 1, 10)
		for i, picture := range c.Pictures {
			p.picture(nth(path+".items", i), picture)
		}
	case FileDisplay:
		if !strings.HasPrefix(c.File.URL, "attachment://") && c.File.AttachmentID == "" {
			p.add(path+".file.url", "URL_TYPE_INVALID_SCHEME", "A file must be named as attachment://.")
		}
	case Separator:
		p.between(path+".spacing", max(c.Spacing, 1), 1, 2)
	}
}

func (p *problems) picture(path string, picture Picture) {
	p.length(path+".description", picture.Description, 0, 1024)
	if !strings.HasPrefix(picture.Media.URL, "attachment://") {
		p.link(path+".media.url", picture.Media.URL, 2048)
	}
}
