package playtest

// UseOn uses a command of the menu on a person.
func (p Person) UseOn(target Person, command string) Answer {
	p.Here.w.t.Helper()
	return p.Here.w.Await(p.Person.UseOn(p.Here.Channel, target.Person, command))
}
