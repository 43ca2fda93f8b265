from corefscore.cli import main

raise SystemExit(main())
