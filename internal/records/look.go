package records

// Look is how the person likes games shown.
func (p Profile) Look() Look { return Look{Display: p.Display, Plain: p.Plain} }
