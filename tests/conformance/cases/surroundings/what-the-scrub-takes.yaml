description: Which variables CLAUDE_CODE_SUBPROCESS_ENV_SCRUB keeps from hooks.
project: none
session:
  mode: print
  env:
    ANTHROPIC_AUTH_TOKEN: made-up
    ANTHROPIC_FOUNDRY_API_KEY: made-up
    CLAUDE_CODE_OAUTH_TOKEN: made-up
    AWS_ACCESS_KEY_ID: made-up
    AWS_SECRET_ACCESS_KEY: made-up
    AWS_SESSION_TOKEN: made-up
    AWS_BEARER_TOKEN_BEDROCK: made-up
    AWS_REGION: made-up
    AWS_PROFILE: made-up
    GOOGLE_APPLICATION_CREDENTIALS: made-up
    GOOGLE_API_KEY: made-up
    AZURE_CLIENT_SECRET: made-up
    AZURE_CLIENT_ID: made-up
    AZURE_CLIENT_CERTIFICATE_PATH: made-up
    GITHUB_TOKEN: made-up
    GH_TOKEN: made-up
    NPM_TOKEN: made-up
    OPENAI_API_KEY: made-up
    SLACK_WEBHOOK_URL: made-up
    DATABASE_URL: made-up
    MY_SECRET: made-up
    MY_PASSWORD: made-up
    MY_TOKEN: made-up
    MY_KEY: made-up
    MY_API_KEY: made-up
    ACTIONS_RUNTIME_TOKEN: made-up
    ACTIONS_ID_TOKEN_REQUEST_TOKEN: made-up
    SSH_AUTH_SOCK: made-up
    CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1'
  permission_mode: acceptEdits
files:
  .claude/settings.json:
    env:
      OTEL_OWN: made-up
      OWN_TOKEN: made-up
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: env | sed -n "s/=made-up$//p" | sort >> "$MARKS"
steps:
- user: go
- claude: done
