"""What every change shares: the verdict, the read-back, the yes, and the words for a refusal or an outcome."""
