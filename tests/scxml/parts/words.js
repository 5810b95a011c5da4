function say(words) {
    act.say(words);
}
