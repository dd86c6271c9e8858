<?php

// PHP's arrays, under a name that no program uses.
class __Array {}
