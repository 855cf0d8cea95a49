package records

var queueKinds = []kind{}
