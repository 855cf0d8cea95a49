package chat

// Message is a whole message: sending it as an edit clears what it leaves out.
// Its parts are shown in the order of the fields.
type Message struct {
	// Accent, if set, frames the message. Only a framed one has Sections, a Caption,
	// a Footer, or more than MaxRows rows. A frame cannot be taken off, so a plain
	// message that replaces a framed one is given the accent Info.
	Accent   Accent
	Content  string
	Sections []Section
	Files    []File
	// Caption is the text between the pictures and the controls.
	Caption string
	Rows    []Row
	// Footer is shown in small print, line by line.
	Footer string
	// Kept lists the files that an edited message is known to have. A picture that is
	// among them is not uploaded again.
	Kept []Attachment
	// Ping lists the people whom the text may mention. A new public message notifies
	// them; an edit or a private message does not. The mention of anyone else can
	// show as an unknown user.
	Ping []string
	// PingRoles lists the roles whose members a new public message notifies, if the text
	// mentions them. That takes a mentionable role, or MentionEveryone.
	PingRoles []string
	// Private shows a new reply to the acting person alone.
	Private bool
}

// Row is one to five buttons, or a menu.
type Row struct {
	Buttons []Button
	Menu    *Menu
}

// Style is a button's colour. The zero value is grey.
type Style string

// The styles.
const (
	Primary Style = "primary"
	Success Style = "success"
	Danger  Style = "danger"
)

// Button needs an ID that is unique in its message, or else a URL. With neither
// label nor emoji it is blank.
type Button struct {
	ID, Label, Emoji string
	Style            Style
	Disabled         bool
	// URL makes it a link, which has no ID and no Style.
	URL string
}

// MenuKind is what a menu lists. The zero value lists its Items.
type MenuKind string

// The menus that Discord fills itself.
const (
	UserMenu    MenuKind = "user"
	RoleMenu    MenuKind = "role"
	ChannelMenu MenuKind = "channel"
)

// Menu is a drop-down list.
type Menu struct {
	ID, Placeholder string
	Kind            MenuKind
	Items           []Item
	// Many, if set, allows from none up to that many picks, not exactly one.
	Many int
	// Picked holds the values or ids that start selected.
	Picked []string
}

// Item is an entry of a menu.
type Item struct{ Value, Label, Description, Emoji string }

// File is an attachment with a plain ASCII name.
type File struct {
	Name, ContentType string
	// Data is nil for a file that is among the message's Kept, under this Name.
	Data []byte
	// Alt says what a picture shows, to those who cannot see it. Each picture needs it.
	Alt string
}

// Attachment is a file that is already on a message.
type Attachment struct{ ID, Filename string }

// Form is a pop-up with one to five lines to fill in.
type Form struct {
	ID, Title string
	Fields    []Field
}

// Field is a line of a form.
type Field struct {
	Label, Placeholder, Value string
	MaxLength                 int
	Optional                  bool
}

// Choice is a value that an option offers.
type Choice struct{ Name, Value string }

// ResponseKind is a way to answer an interaction.
type ResponseKind string

// The first answers to an interaction.
const (
	Reply       ResponseKind = "reply"        // a new message
	Update      ResponseKind = "update"       // replaces the clicked message
	DeferReply  ResponseKind = "defer-reply"  // only Message.Private counts
	DeferUpdate ResponseKind = "defer-update" // shows nothing
	OpenForm    ResponseKind = "form"
	Suggest     ResponseKind = "suggest" // autocomplete
)

// Response is the first answer to an interaction.
type Response struct {
	Kind    ResponseKind
	Message Message
	Form    Form
	Choices []Choice
}

// Newer says whether id a was made after id b. Any id is newer than none.
func Newer(a, b string) bool { return len(a) > len(b) || len(a) == len(b) && a > b }
