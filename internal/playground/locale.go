package playground

import (
	"cmp"
	"fmt"
	"slices"
)

// offeredLocales are those that the web client offers. The last is one that the bot does not speak.
var offeredLocales = []Choice{
	{Name: "English", Value: defaultLocale},
	{Name: "Deutsch", Value: "de"},
	{Name: "Español", Value: "es-ES"},
	{Name: "Español, LATAM", Value: "es-419"},
	{Name: "Français", Value: "fr"},
	{Name: "Português do Brasil", Value: "pt-BR"},
	{Name: "Русский", Value: "ru"},
	{Name: "日本語", Value: "ja"},
	{Name: "Italiano", Value: "it"},
}

func (p *Person) pickLocale(locale string) error {
	if !slices.ContainsFunc(offeredLocales, func(c Choice) bool { return c.Value == locale }) {
		return fmt.Errorf("%q is not one of the languages", locale)
	}
	p.SetLocale(locale)
	return nil
}

// in returns the descriptions and choices as a client in a locale shows them. Names stay,
// since the stand-in reads a typed line by them.
func (n naming) in(locale string) naming {
	n.Description, n.Descriptions = cmp.Or(n.Descriptions[locale], n.Description), nil
	n.Options = slices.Clone(n.Options)
	for i := range n.Options {
		o := &n.Options[i]
		o.naming, o.Choices = o.in(locale), slices.Clone(o.Choices)
		for j, c := range o.Choices {
			o.Choices[j] = wireChoice{Name: cmp.Or(c.Localizations[locale], c.Name), Value: c.Value}
		}
	}
	return n
}
