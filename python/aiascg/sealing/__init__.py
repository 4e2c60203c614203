"""What the parties sign, the gates that follow from it, and the encryption of all that leaves their hands."""
