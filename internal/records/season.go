package records

var seasonKinds = []kind{}
