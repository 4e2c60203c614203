"""The use cases of a workspace that several people share through the web app. Each acts for one `User` or `Seat`."""
