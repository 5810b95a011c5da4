<abi-corpus version='2.1' architecture='elf-amd-x86_64'>
  <elf-function-symbols>
    <elf-symbol name='impel_ability_invoke' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_act_finish' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_act_is_running' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_act_is_same' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_agent_abilities' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_agent_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_agent_is_alive' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_agent_is_same' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_agent_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_agent_set_group' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_agent_set_interval' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_agent_set_paused' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_agent_states' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_agent_value' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bind_actuator' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bind_array' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bind_function' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bind_logged' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bind_periodic' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bind_queue' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bind_radius' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bind_sensor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bind_stock' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bind_timed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bool' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_bytes_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_call_fail' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_call_return' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_double' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_event_field' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_flight_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_flight_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_flight_stop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_flight_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_flight_write_later' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_goal_cancel' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_goal_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_group_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_group_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_group_is_same' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_group_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_group_set_commander' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_handle_value' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_idle_time' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_inspect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_inspect_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_inspection_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_keep_reasons' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_last_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_layout_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_layout_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_load_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_load_table' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_long' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_memory_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_memory_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_now' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_on_reload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_on_rest' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_on_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_patch_apply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_patch_revert' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_profile_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_profile_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_profile_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_profile_stop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_program_entity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_program_is_same' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_queue_poll' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_record_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_record_stop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_reload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_reload_watched' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_replay_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_replay_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_replay_step' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_replay_world' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_report' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_report_unchanged' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_restore' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_rollback' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_save_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_send' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_send_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_set_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_set_tick_budget' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_snapshot_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_snapshot_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_snapshot_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_snapshot_take' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_spawn' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_status_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_stock_adopt' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_stock_pending' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_stock_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_string' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_sync' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_tick' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_tick_backlog' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_timers_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_unbind_actuator' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_unbind_function' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_unbind_sensor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_unload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_value_format' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_watch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_why' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_wme_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_wme_clear' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_wme_put' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_wme_remove' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_world_allocator' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_world_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='impel_world_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='impel.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='192' id='ea00fd49'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <enum-decl name='impel_ability_kind' id='3d0678a1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_ABILITY_GOAL' value='0'/>
      <enumerator name='IMPEL_ABILITY_ACT' value='1'/>
      <enumerator name='IMPEL_ABILITY_EVENT' value='2'/>
    </enum-decl>
    <enum-decl name='impel_command_kind' id='c78e7604'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_COMMAND_START' value='0'/>
      <enumerator name='IMPEL_COMMAND_ABORT' value='1'/>
    </enum-decl>
    <enum-decl name='impel_cost_kind' id='be03bc80'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_COST_BEHAVIOR' value='0'/>
      <enumerator name='IMPEL_COST_CHART' value='1'/>
      <enumerator name='IMPEL_COST_CHOICE' value='2'/>
      <enumerator name='IMPEL_COST_PRECONDITION' value='3'/>
      <enumerator name='IMPEL_COST_CONTEXT_CONDITION' value='4'/>
      <enumerator name='IMPEL_COST_SUCCESS_CONDITION' value='5'/>
      <enumerator name='IMPEL_COST_SUCCESS_TEST' value='6'/>
      <enumerator name='IMPEL_COST_IF' value='7'/>
      <enumerator name='IMPEL_COST_GUARD' value='8'/>
      <enumerator name='IMPEL_COST_CODE' value='9'/>
      <enumerator name='IMPEL_COST_POLL' value='10'/>
      <enumerator name='IMPEL_COST_STATE' value='11'/>
      <enumerator name='IMPEL_COST_TRANSITION' value='12'/>
    </enum-decl>
    <enum-decl name='impel_decision_kind' id='5b317731'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_DECISION_START' value='0'/>
      <enumerator name='IMPEL_DECISION_ABORT' value='1'/>
      <enumerator name='IMPEL_DECISION_GOAL_END' value='2'/>
      <enumerator name='IMPEL_DECISION_PRINT' value='3'/>
      <enumerator name='IMPEL_DECISION_NOTICE' value='4'/>
      <enumerator name='IMPEL_DECISION_FAULT' value='5'/>
      <enumerator name='IMPEL_DECISION_LOG' value='6'/>
      <enumerator name='IMPEL_DECISION_STATE' value='7'/>
      <enumerator name='IMPEL_DECISION_IGNORED' value='8'/>
    </enum-decl>
    <enum-decl name='impel_message_kind' id='af209c3a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_MESSAGE_PRINT' value='0'/>
      <enumerator name='IMPEL_MESSAGE_WARNING' value='1'/>
      <enumerator name='IMPEL_MESSAGE_NOTICE' value='2'/>
      <enumerator name='IMPEL_MESSAGE_FAULT' value='3'/>
      <enumerator name='IMPEL_MESSAGE_LIMIT' value='4'/>
      <enumerator name='IMPEL_MESSAGE_LOG' value='5'/>
    </enum-decl>
    <enum-decl name='impel_mode' id='8d645d83'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_MODE_DEFAULT' value='0'/>
      <enumerator name='IMPEL_MODE_ASYNC' value='1'/>
      <enumerator name='IMPEL_MODE_LOCKSTEP' value='2'/>
      <enumerator name='IMPEL_MODE_INLINE' value='3'/>
    </enum-decl>
    <enum-decl name='impel_node_kind' id='7fa09547'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_NODE_SEQUENTIAL' value='0'/>
      <enumerator name='IMPEL_NODE_PARALLEL' value='1'/>
      <enumerator name='IMPEL_NODE_COLLECTION' value='2'/>
      <enumerator name='IMPEL_NODE_GOAL' value='3'/>
      <enumerator name='IMPEL_NODE_BLOCK' value='4'/>
      <enumerator name='IMPEL_NODE_IF' value='5'/>
      <enumerator name='IMPEL_NODE_SPAWNGOAL' value='6'/>
      <enumerator name='IMPEL_NODE_ACT' value='7'/>
      <enumerator name='IMPEL_NODE_MENTAL_ACT' value='8'/>
      <enumerator name='IMPEL_NODE_WAIT' value='9'/>
      <enumerator name='IMPEL_NODE_SUCCEED' value='10'/>
      <enumerator name='IMPEL_NODE_FAIL' value='11'/>
      <enumerator name='IMPEL_NODE_CHART' value='12'/>
      <enumerator name='IMPEL_NODE_STATE' value='13'/>
    </enum-decl>
    <enum-decl name='impel_node_state' id='aa18909a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_NODE_READY' value='0'/>
      <enumerator name='IMPEL_NODE_RUNNING' value='1'/>
      <enumerator name='IMPEL_NODE_WAITING' value='2'/>
      <enumerator name='IMPEL_NODE_SLEEPING' value='3'/>
      <enumerator name='IMPEL_NODE_SUSPENDED' value='4'/>
    </enum-decl>
    <enum-decl name='impel_outcome' id='93556eb4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_SUCCESS' value='0'/>
      <enumerator name='IMPEL_FAILURE' value='1'/>
      <enumerator name='IMPEL_RUNNING' value='2'/>
      <enumerator name='IMPEL_CANCELLED' value='3'/>
    </enum-decl>
    <enum-decl name='impel_restart_kind' id='d88499ae'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_RESTART_BEHAVIOR' value='0'/>
      <enumerator name='IMPEL_RESTART_ENDED_ACT' value='1'/>
      <enumerator name='IMPEL_RESTART_DROPPED_PATCH' value='2'/>
    </enum-decl>
    <enum-decl name='impel_resumption' id='4be9636e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_RESUMPTION_RESTART' value='0'/>
      <enumerator name='IMPEL_RESUMPTION_CONTINUE' value='1'/>
      <enumerator name='IMPEL_RESUMPTION_FAIL' value='2'/>
    </enum-decl>
    <enum-decl name='impel_status' id='ab7ac632'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_OK' value='0'/>
      <enumerator name='IMPEL_INVALID' value='1'/>
      <enumerator name='IMPEL_NO_MEMORY' value='2'/>
      <enumerator name='IMPEL_NOT_FOUND' value='3'/>
      <enumerator name='IMPEL_STALE_ID' value='4'/>
      <enumerator name='IMPEL_BAD_PROGRAM' value='5'/>
      <enumerator name='IMPEL_UNBOUND' value='6'/>
      <enumerator name='IMPEL_IN_USE' value='7'/>
      <enumerator name='IMPEL_QUEUE_FULL' value='8'/>
      <enumerator name='IMPEL_IN_CALLBACK' value='9'/>
      <enumerator name='IMPEL_UNSUPPORTED' value='10'/>
      <enumerator name='IMPEL_IO_ERROR' value='11'/>
      <enumerator name='IMPEL_BAD_TRACE' value='12'/>
      <enumerator name='IMPEL_DIVERGED' value='13'/>
      <enumerator name='IMPEL_REFUSED' value='14'/>
      <enumerator name='IMPEL_BAD_SAVE' value='15'/>
    </enum-decl>
    <enum-decl name='impel_type' id='62cdcbb8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='IMPEL_BOOL' value='1'/>
      <enumerator name='IMPEL_INT' value='2'/>
      <enumerator name='IMPEL_LONG' value='3'/>
      <enumerator name='IMPEL_FLOAT' value='4'/>
      <enumerator name='IMPEL_DOUBLE' value='5'/>
      <enumerator name='IMPEL_STRING' value='6'/>
      <enumerator name='IMPEL_HANDLE' value='7'/>
      <enumerator name='IMPEL_AGENT' value='8'/>
      <enumerator name='IMPEL_WME' value='9'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <array-type-def dimensions='1' type-id='b59d7dce' size-in-bits='192' id='3160e158'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <class-decl name='impel_ability' size-in-bits='256' is-struct='yes' visibility='default' id='bf605561'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='507eb255' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='is_enabled' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='is_running' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reason' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cooldown_left' type-id='3e1ab78d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_ability_list' size-in-bits='128' is-struct='yes' visibility='default' id='68cd4b56'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='578e73db' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_act' size-in-bits='640' is-struct='yes' visibility='default' id='2844e37b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='world' type-id='53bf9ab3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='100b3260' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='agent_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='args' type-id='b563d7cd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='arg_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='result_types' type-id='756b74da' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='result_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_act_id' size-in-bits='96' is-struct='yes' visibility='default' id='d3973ca1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='generation' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='epoch' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_act_result' size-in-bits='256' is-struct='yes' visibility='default' id='bfa7ad55'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='values' type-id='b563d7cd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='value_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reason' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_actuator' size-in-bits='512' is-struct='yes' visibility='default' id='e8901f46'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='start' type-id='5a9506ce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='abort' type-id='5a9506ce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='instant' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='signature' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='release' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_agent_desc' size-in-bits='640' is-struct='yes' visibility='default' id='58128206'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='entity' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='step_budget' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='variables' type-id='b9f846f3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='variable_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='group' type-id='46af45dd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='role' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='interval' type-id='3e1ab78d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_agent_id' size-in-bits='64' is-struct='yes' visibility='default' id='d2262926'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='generation' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_allocator' size-in-bits='128' is-struct='yes' visibility='default' id='b7d0cda2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='reallocate' type-id='0d3caf00' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_array_desc' size-in-bits='576' is-struct='yes' visibility='default' id='fc8cf306'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='array' type-id='562301aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='item_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fields' type-id='d8d44d9e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='field_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='filter' type-id='aa079996' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='period' type-id='3e1ab78d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_backlog' size-in-bits='128' is-struct='yes' visibility='default' id='ac254fd8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='agents' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='delay' type-id='3e1ab78d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_bytes' size-in-bits='320' is-struct='yes' visibility='default' id='9bb86074'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='length' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='capacity' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='allocator' type-id='f5aaaf91' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_call' size-in-bits='576' is-struct='yes' visibility='default' id='81dd0699'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='world' type-id='53bf9ab3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='agent_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='args' type-id='b563d7cd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='arg_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='result_types' type-id='756b74da' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='result_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='now' type-id='3e1ab78d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_command' size-in-bits='128' is-struct='yes' visibility='default' id='45146f42'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='19fc9480' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='act' type-id='1dcf8e26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_cost' size-in-bits='960' is-struct='yes' visibility='default' id='d37dcca8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='537a87cc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='entity' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='column' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='owner' type-id='531b06b1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reads' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='reads_clock' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='runs' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='steps' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='instructions' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='wmes_tried' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='wakes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='in_vain' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='work' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_decision' size-in-bits='704' is-struct='yes' visibility='default' id='063e32b3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='4cd0e81d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='act' type-id='100b3260' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='args' type-id='b563d7cd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='arg_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='chart' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='event' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_field' size-in-bits='192' is-struct='yes' visibility='default' id='496eeb37'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='e9cf81a4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_file_hook' size-in-bits='192' is-struct='yes' visibility='default' id='1667e0c3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='open' type-id='e9a34b5c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='close' type-id='7e98f945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_flight_desc' size-in-bits='256' is-struct='yes' visibility='default' id='806df645'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='duration' type-id='3e1ab78d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='byte_limit' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='fault_path' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_function' size-in-bits='448' is-struct='yes' visibility='default' id='2d71e879'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='call' type-id='6187c603' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='thread_safe' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='signature' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='release' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_goal_desc' size-in-bits='448' is-struct='yes' visibility='default' id='aa6984b6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='args' type-id='b563d7cd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='priority' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='on_end' type-id='fc6baa5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_goal_end' size-in-bits='384' is-struct='yes' visibility='default' id='66c1f688'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='world' type-id='53bf9ab3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='goal' type-id='8dc4a525' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='outcome' type-id='e820cd78' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='agent_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reason' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_goal_id' size-in-bits='64' is-struct='yes' visibility='default' id='19ae45b6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='serial' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_group_id' size-in-bits='64' is-struct='yes' visibility='default' id='14506b1c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='generation' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_inspection' size-in-bits='576' is-struct='yes' visibility='default' id='c0a5d9a3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='now' type-id='3e1ab78d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='entity' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='nodes' type-id='8cf93119' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='node_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='wmes' type-id='05fc13de' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='wme_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='role' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='group' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='commander' type-id='31901ef3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_layout_desc' size-in-bits='320' is-struct='yes' visibility='default' id='b80dcb81'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='fields' type-id='d8d44d9e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='field_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_layout_id' size-in-bits='64' is-struct='yes' visibility='default' id='73af75ad'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='generation' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_memory_id' size-in-bits='64' is-struct='yes' visibility='default' id='94ccc41e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='generation' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_message' size-in-bits='384' is-struct='yes' visibility='default' id='be92d134'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='7c344bfe' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='column' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='agent_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_named_value' size-in-bits='192' is-struct='yes' visibility='default' id='4e49bcc8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='12e1cac5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_node' size-in-bits='960' is-struct='yes' visibility='default' id='7f0eff3d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='46958b93' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='state' type-id='b3231906' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='depth' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='priority' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='specificity' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='is_persistent' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='act' type-id='100b3260' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='time_left' type-id='3e1ab78d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='variables' type-id='b9f846f3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='variable_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='serial' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='is_parallel' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='team' type-id='ba488141' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='team_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_patch_desc' size-in-bits='384' is-struct='yes' visibility='default' id='c98c3d13'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='entity' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='source' type-id='8d8207b9' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_patch_id' size-in-bits='64' is-struct='yes' visibility='default' id='5acd66df'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='serial' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_profile' size-in-bits='192' is-struct='yes' visibility='default' id='633ed23e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='costs' type-id='cb100b2c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cost_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='total' type-id='531b06b2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_program_id' size-in-bits='64' is-struct='yes' visibility='default' id='849dc861'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='generation' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_queue_desc' size-in-bits='448' is-struct='yes' visibility='default' id='90e3f310'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='signature' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='instant' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='slow_abort' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='share' type-id='1aa864ae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='log' type-id='0769f0fc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_radius_desc' size-in-bits='448' is-struct='yes' visibility='default' id='d6611a55'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='locate' type-id='08670fb3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='offsets' type-id='3160e158' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='dimensions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='type' type-id='e9cf81a4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_reload_report' size-in-bits='448' is-struct='yes' visibility='default' id='a23c61f7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='world' type-id='53bf9ab3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='program' type-id='7798be70' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='status' type-id='62177db6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='errors' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='changed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='restarts' type-id='04b0bf8a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='restart_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_replay_agent' size-in-bits='192' is-struct='yes' visibility='default' id='3f2edd4c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='entity' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_replay_desc' size-in-bits='576' is-struct='yes' visibility='default' id='6d7629d2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='edits' type-id='35f0cf39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='edit_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='on_message' type-id='924519b8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='on_spawn' type-id='84010fb4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='allocator' type-id='f5aaaf91' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_replay_tick' size-in-bits='640' is-struct='yes' visibility='default' id='a0fad816'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='number' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='now' type-id='3e1ab78d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='decisions' type-id='542bfc53' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='decision_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='agents' type-id='cfb45f88' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='agent_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='memories' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='memory_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='progress' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='was_restored' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='584'>
        <var-decl name='was_rolled_back' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='592'>
        <var-decl name='was_reloaded' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_restart' size-in-bits='448' is-struct='yes' visibility='default' id='533ba95c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='e565582a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='agent_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='act' type-id='100b3260' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='errors' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_restore_desc' size-in-bits='768' is-struct='yes' visibility='default' id='a6a1809b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='length' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='map_handle' type-id='eb1234e4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='map_agent' type-id='84f2ff1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='map_group' type-id='4fc2a057' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='on_agent' type-id='f23743a7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='on_restart' type-id='fc2a7cd4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='on_goal' type-id='fce3ad18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='on_act' type-id='eb698220' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_restored_agent' size-in-bits='320' is-struct='yes' visibility='default' id='71ad5281'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='world' type-id='53bf9ab3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='saved_id' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='entity' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='group' type-id='46af45dd' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_restored_goal' size-in-bits='512' is-struct='yes' visibility='default' id='c9635e33'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='world' type-id='53bf9ab3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='8dc4a525' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='saved_id' type-id='8dc4a525' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='agent_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='on_end' type-id='fc6baa5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_save_desc' size-in-bits='192' is-struct='yes' visibility='default' id='0fa16780'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='agents' type-id='fbbab68b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='agent_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_sensing' size-in-bits='448' is-struct='yes' visibility='default' id='cc0b2b5a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='world' type-id='53bf9ab3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='agent_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='type' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='now' type-id='3e1ab78d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='previous' type-id='3e1ab78d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='round' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_sensor' size-in-bits='448' is-struct='yes' visibility='default' id='a3103c0b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sense' type-id='a8cc56a6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fields' type-id='d8d44d9e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='field_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='release' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_source' size-in-bits='192' is-struct='yes' visibility='default' id='dd324628'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='length' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_span' size-in-bits='128' is-struct='yes' visibility='default' id='13f0e871'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_sphere' size-in-bits='256' is-struct='yes' visibility='default' id='0cf297a8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='center' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_state' size-in-bits='512' is-struct='yes' visibility='default' id='b7cc0426'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chart' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='depth' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='is_atomic' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='168'>
        <var-decl name='is_final' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='elapsed' type-id='3e1ab78d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='duration' type-id='3e1ab78d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='progress' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='source' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='target' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_state_change' size-in-bits='640' is-struct='yes' visibility='default' id='1d28635f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='world' type-id='53bf9ab3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='agent_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='chart' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='state' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='depth' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='entered' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='360'>
        <var-decl name='is_atomic' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='368'>
        <var-decl name='is_final' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='376'>
        <var-decl name='is_invoked' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='event' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='values' type-id='b563d7cd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='value_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_state_list' size-in-bits='128' is-struct='yes' visibility='default' id='d8009c43'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='6a6fdb4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_table_desc' size-in-bits='448' is-struct='yes' visibility='default' id='26093e01'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rows' type-id='800e641b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='row_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='states' type-id='f43e15fc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='state_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_table_row' size-in-bits='192' is-struct='yes' visibility='default' id='d6c01a94'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='state' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='event' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='next' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_table_state' size-in-bits='128' is-struct='yes' visibility='default' id='4611f1c5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='on_entry' type-id='8b666442' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_teammate' size-in-bits='192' is-struct='yes' visibility='default' id='480dcb49'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='role' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='is_done' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_timed_desc' size-in-bits='640' is-struct='yes' visibility='default' id='59dc3cf8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='signature' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='duration' type-id='3e1ab78d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='begin' type-id='9a733e40' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='complete' type-id='5a9506ce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='abort' type-id='5a9506ce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='share' type-id='a7905513' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='log' type-id='0769f0fc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_value' size-in-bits='128' is-struct='yes' visibility='default' id='095ee8da'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='e9cf81a4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='as' type-id='ac5ab595' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_wme' size-in-bits='256' is-struct='yes' visibility='default' id='7dd330dc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='serial' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='fields' type-id='b9f846f3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='field_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='impel_world_desc' size-in-bits='832' is-struct='yes' visibility='default' id='e3435275'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mode' type-id='b2fd260f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='step_budget' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='tick_budget' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='queue_limit' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='on_message' type-id='924519b8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='allocator' type-id='f5aaaf91' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='files' type-id='cda46c48' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='game' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='impel_ability' type-id='bf605561' id='55c59ada'/>
    <typedef-decl name='impel_ability_kind' type-id='3d0678a1' id='507eb255'/>
    <typedef-decl name='impel_ability_list' type-id='68cd4b56' id='b8d5bf27'/>
    <typedef-decl name='impel_act' type-id='2844e37b' id='025c0098'/>
    <typedef-decl name='impel_act_id' type-id='d3973ca1' id='100b3260'/>
    <typedef-decl name='impel_act_result' type-id='bfa7ad55' id='994f35a4'/>
    <typedef-decl name='impel_actuator' type-id='e8901f46' id='b79613ff'/>
    <typedef-decl name='impel_agent_desc' type-id='58128206' id='2e988d0f'/>
    <typedef-decl name='impel_agent_id' type-id='d2262926' id='31901ef3'/>
    <typedef-decl name='impel_allocator' type-id='b7d0cda2' id='f5aaaf91'/>
    <typedef-decl name='impel_array_desc' type-id='fc8cf306' id='338af89b'/>
    <typedef-decl name='impel_backlog' type-id='ac254fd8' id='263ff467'/>
    <typedef-decl name='impel_bytes' type-id='9bb86074' id='7cd5b12f'/>
    <typedef-decl name='impel_call' type-id='81dd0699' id='877a8b6c'/>
    <typedef-decl name='impel_command' type-id='45146f42' id='fa03ef65'/>
    <typedef-decl name='impel_command_kind' type-id='c78e7604' id='19fc9480'/>
    <typedef-decl name='impel_cost' type-id='d37dcca8' id='630568b1'/>
    <typedef-decl name='impel_cost_kind' type-id='be03bc80' id='537a87cc'/>
    <typedef-decl name='impel_decision' type-id='063e32b3' id='ff982572'/>
    <typedef-decl name='impel_decision_kind' type-id='5b317731' id='4cd0e81d'/>
    <typedef-decl name='impel_field' type-id='496eeb37' id='769eb610'/>
    <typedef-decl name='impel_file_hook' type-id='1667e0c3' id='cda46c48'/>
    <typedef-decl name='impel_flight_desc' type-id='806df645' id='d1f8f8d2'/>
    <typedef-decl name='impel_function' type-id='2d71e879' id='12fcd8f4'/>
    <typedef-decl name='impel_goal_desc' type-id='aa6984b6' id='3c527969'/>
    <typedef-decl name='impel_goal_end' type-id='66c1f688' id='9a7fd5dd'/>
    <typedef-decl name='impel_goal_id' type-id='19ae45b6' id='8dc4a525'/>
    <typedef-decl name='impel_group_id' type-id='14506b1c' id='46af45dd'/>
    <typedef-decl name='impel_handle' type-id='9c313c2d' id='a6769462'/>
    <typedef-decl name='impel_inspection' type-id='c0a5d9a3' id='0de95b86'/>
    <typedef-decl name='impel_layout_desc' type-id='b80dcb81' id='1bf04632'/>
    <typedef-decl name='impel_layout_id' type-id='73af75ad' id='feb7aaea'/>
    <typedef-decl name='impel_memory_id' type-id='94ccc41e' id='f2e1886d'/>
    <typedef-decl name='impel_message' type-id='be92d134' id='b26d896b'/>
    <typedef-decl name='impel_message_kind' type-id='af209c3a' id='7c344bfe'/>
    <typedef-decl name='impel_mode' type-id='8d645d83' id='b2fd260f'/>
    <typedef-decl name='impel_named_value' type-id='4e49bcc8' id='1299e3bb'/>
    <typedef-decl name='impel_node' type-id='7f0eff3d' id='b4ec1be8'/>
    <typedef-decl name='impel_node_kind' type-id='7fa09547' id='46958b93'/>
    <typedef-decl name='impel_node_state' type-id='aa18909a' id='b3231906'/>
    <typedef-decl name='impel_outcome' type-id='93556eb4' id='e820cd78'/>
    <typedef-decl name='impel_patch_desc' type-id='c98c3d13' id='e6db2e7a'/>
    <typedef-decl name='impel_patch_id' type-id='5acd66df' id='82b907e2'/>
    <typedef-decl name='impel_print_callback' type-id='b3738d83' id='771ffe57'/>
    <typedef-decl name='impel_profile' type-id='633ed23e' id='bb109279'/>
    <typedef-decl name='impel_program_id' type-id='849dc861' id='7798be70'/>
    <typedef-decl name='impel_queue' type-id='ba06b4a8' id='cea9b103'/>
    <typedef-decl name='impel_queue_desc' type-id='90e3f310' id='72b1d215'/>
    <typedef-decl name='impel_radius_desc' type-id='d6611a55' id='7ca83682'/>
    <typedef-decl name='impel_reload_callback' type-id='fdb54a83' id='fc2750cd'/>
    <typedef-decl name='impel_reload_report' type-id='a23c61f7' id='e740c810'/>
    <typedef-decl name='impel_replay' type-id='6e310122' id='61facb2b'/>
    <typedef-decl name='impel_replay_agent' type-id='3f2edd4c' id='96f1fc75'/>
    <typedef-decl name='impel_replay_desc' type-id='6d7629d2' id='e4e9e8fd'/>
    <typedef-decl name='impel_replay_tick' type-id='a0fad816' id='8cb31c91'/>
    <typedef-decl name='impel_restart' type-id='533ba95c' id='81b2b217'/>
    <typedef-decl name='impel_restart_kind' type-id='d88499ae' id='e565582a'/>
    <typedef-decl name='impel_restore_desc' type-id='a6a1809b' id='bb9a01a6'/>
    <typedef-decl name='impel_restored_agent' type-id='71ad5281' id='9d184f78'/>
    <typedef-decl name='impel_restored_goal' type-id='c9635e33' id='f07d05b4'/>
    <typedef-decl name='impel_resumption' type-id='4be9636e' id='55e0132a'/>
    <typedef-decl name='impel_save_desc' type-id='0fa16780' id='2a181a63'/>
    <typedef-decl name='impel_sensing' type-id='cc0b2b5a' id='c2777055'/>
    <typedef-decl name='impel_sensor' type-id='a3103c0b' id='70f987c2'/>
    <typedef-decl name='impel_snapshot' type-id='fcaadbfd' id='d287bde8'/>
    <typedef-decl name='impel_source' type-id='dd324628' id='8d8207b9'/>
    <typedef-decl name='impel_span' type-id='13f0e871' id='14c90b34'/>
    <typedef-decl name='impel_sphere' type-id='0cf297a8' id='d6ac58f1'/>
    <typedef-decl name='impel_state' type-id='b7cc0426' id='da855c11'/>
    <typedef-decl name='impel_state_callback' type-id='c9a0135d' id='e374110d'/>
    <typedef-decl name='impel_state_change' type-id='1d28635f' id='84eaa01e'/>
    <typedef-decl name='impel_state_list' type-id='d8009c43' id='1f59df06'/>
    <typedef-decl name='impel_status' type-id='ab7ac632' id='62177db6'/>
    <typedef-decl name='impel_stock' type-id='015935e5' id='47073912'/>
    <typedef-decl name='impel_table_desc' type-id='26093e01' id='860ecfa8'/>
    <typedef-decl name='impel_table_row' type-id='d6c01a94' id='bb933a83'/>
    <typedef-decl name='impel_table_state' type-id='4611f1c5' id='1ebe252e'/>
    <typedef-decl name='impel_teammate' type-id='480dcb49' id='123fc450'/>
    <typedef-decl name='impel_time' type-id='9da381c4' id='3e1ab78d'/>
    <typedef-decl name='impel_timed_desc' type-id='59dc3cf8' id='0abf8e5d'/>
    <typedef-decl name='impel_timers' type-id='9c7442d3' id='2fa2813a'/>
    <typedef-decl name='impel_type' type-id='62cdcbb8' id='e9cf81a4'/>
    <typedef-decl name='impel_value' type-id='095ee8da' id='12e1cac5'/>
    <typedef-decl name='impel_wme' type-id='7dd330dc' id='d9f99833'/>
    <typedef-decl name='impel_world' type-id='9cc1b023' id='752eae98'/>
    <typedef-decl name='impel_world_desc' type-id='e3435275' id='da465da0'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='b' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='i' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='l' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='f' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='d' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='s' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='handle' type-id='a6769462' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='agent' type-id='31901ef3' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='wme' type-id='aad14b0b' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <pointer-type-def type-id='ba1eaef2' size-in-bits='64' id='e9a34b5c'/>
    <pointer-type-def type-id='5d2ad074' size-in-bits='64' id='aa079996'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <pointer-type-def type-id='80f4b756' size-in-bits='64' id='7d3cd834'/>
    <qualified-type-def type-id='55c59ada' const='yes' id='62ab7c8a'/>
    <pointer-type-def type-id='62ab7c8a' size-in-bits='64' id='f3f52fe0'/>
    <qualified-type-def type-id='f3f52fe0' const='yes' id='ca7a51b3'/>
    <pointer-type-def type-id='ca7a51b3' size-in-bits='64' id='578e73db'/>
    <qualified-type-def type-id='025c0098' const='yes' id='ab952928'/>
    <pointer-type-def type-id='ab952928' size-in-bits='64' id='1dcf8e26'/>
    <qualified-type-def type-id='994f35a4' const='yes' id='a11459b4'/>
    <pointer-type-def type-id='a11459b4' size-in-bits='64' id='310913ba'/>
    <qualified-type-def type-id='b79613ff' const='yes' id='1fd8674f'/>
    <pointer-type-def type-id='1fd8674f' size-in-bits='64' id='86aac3ff'/>
    <qualified-type-def type-id='2e988d0f' const='yes' id='4e2d187f'/>
    <pointer-type-def type-id='4e2d187f' size-in-bits='64' id='65fd4dcf'/>
    <qualified-type-def type-id='31901ef3' const='yes' id='063d7203'/>
    <pointer-type-def type-id='063d7203' size-in-bits='64' id='fbbab68b'/>
    <qualified-type-def type-id='f5aaaf91' const='yes' id='c4f7f381'/>
    <pointer-type-def type-id='c4f7f381' size-in-bits='64' id='bd549631'/>
    <qualified-type-def type-id='338af89b' const='yes' id='6f2ca6cb'/>
    <pointer-type-def type-id='6f2ca6cb' size-in-bits='64' id='e44ab433'/>
    <qualified-type-def type-id='877a8b6c' const='yes' id='7c25b43c'/>
    <pointer-type-def type-id='7c25b43c' size-in-bits='64' id='855a7ea2'/>
    <qualified-type-def type-id='fa03ef65' const='yes' id='6d397855'/>
    <pointer-type-def type-id='6d397855' size-in-bits='64' id='7078afed'/>
    <qualified-type-def type-id='d37dcca8' const='yes' id='38001101'/>
    <qualified-type-def type-id='630568b1' const='yes' id='38001102'/>
    <pointer-type-def type-id='38001101' size-in-bits='64' id='531b06b1'/>
    <pointer-type-def type-id='38001102' size-in-bits='64' id='531b06b2'/>
    <qualified-type-def type-id='531b06b2' const='yes' id='207e738e'/>
    <pointer-type-def type-id='207e738e' size-in-bits='64' id='cb100b2c'/>
    <qualified-type-def type-id='ff982572' const='yes' id='d2022ce2'/>
    <pointer-type-def type-id='d2022ce2' size-in-bits='64' id='616c7ed8'/>
    <qualified-type-def type-id='616c7ed8' const='yes' id='973bd26b'/>
    <pointer-type-def type-id='973bd26b' size-in-bits='64' id='542bfc53'/>
    <qualified-type-def type-id='769eb610' const='yes' id='af70f680'/>
    <pointer-type-def type-id='af70f680' size-in-bits='64' id='d8d44d9e'/>
    <qualified-type-def type-id='d1f8f8d2' const='yes' id='e5fe06a2'/>
    <pointer-type-def type-id='e5fe06a2' size-in-bits='64' id='96e44818'/>
    <qualified-type-def type-id='12fcd8f4' const='yes' id='59cee244'/>
    <pointer-type-def type-id='59cee244' size-in-bits='64' id='ceae732a'/>
    <qualified-type-def type-id='3c527969' const='yes' id='105abe99'/>
    <pointer-type-def type-id='105abe99' size-in-bits='64' id='71da33c9'/>
    <qualified-type-def type-id='9a7fd5dd' const='yes' id='67c07ccd'/>
    <pointer-type-def type-id='67c07ccd' size-in-bits='64' id='3b049fa5'/>
    <qualified-type-def type-id='1bf04632' const='yes' id='8c9f1442'/>
    <pointer-type-def type-id='8c9f1442' size-in-bits='64' id='c66d1fb8'/>
    <qualified-type-def type-id='b26d896b' const='yes' id='ac7a37db'/>
    <pointer-type-def type-id='ac7a37db' size-in-bits='64' id='75661063'/>
    <qualified-type-def type-id='1299e3bb' const='yes' id='173f810b'/>
    <pointer-type-def type-id='173f810b' size-in-bits='64' id='b9f846f3'/>
    <qualified-type-def type-id='b4ec1be8' const='yes' id='a2a51878'/>
    <pointer-type-def type-id='a2a51878' size-in-bits='64' id='5be54916'/>
    <qualified-type-def type-id='5be54916' const='yes' id='a4275e09'/>
    <pointer-type-def type-id='a4275e09' size-in-bits='64' id='8cf93119'/>
    <qualified-type-def type-id='e6db2e7a' const='yes' id='d53f1f0a'/>
    <pointer-type-def type-id='d53f1f0a' size-in-bits='64' id='d25dff60'/>
    <qualified-type-def type-id='72b1d215' const='yes' id='83590005'/>
    <pointer-type-def type-id='83590005' size-in-bits='64' id='f41b49fd'/>
    <qualified-type-def type-id='7ca83682' const='yes' id='20704d52'/>
    <pointer-type-def type-id='20704d52' size-in-bits='64' id='88c9f3e8'/>
    <qualified-type-def type-id='e740c810' const='yes' id='b0cf8c80'/>
    <pointer-type-def type-id='b0cf8c80' size-in-bits='64' id='00ba6f9e'/>
    <qualified-type-def type-id='61facb2b' const='yes' id='39895b9b'/>
    <pointer-type-def type-id='39895b9b' size-in-bits='64' id='443b57a3'/>
    <qualified-type-def type-id='96f1fc75' const='yes' id='e7977da5'/>
    <pointer-type-def type-id='e7977da5' size-in-bits='64' id='227aa81d'/>
    <qualified-type-def type-id='227aa81d' const='yes' id='0a75f772'/>
    <pointer-type-def type-id='0a75f772' size-in-bits='64' id='cfb45f88'/>
    <qualified-type-def type-id='e4e9e8fd' const='yes' id='986093cd'/>
    <pointer-type-def type-id='986093cd' size-in-bits='64' id='c708d4a5'/>
    <qualified-type-def type-id='8cb31c91' const='yes' id='9eaf1161'/>
    <pointer-type-def type-id='9eaf1161' size-in-bits='64' id='18983911'/>
    <pointer-type-def type-id='18983911' size-in-bits='64' id='f2a217e1'/>
    <qualified-type-def type-id='81b2b217' const='yes' id='4bfa76a7'/>
    <pointer-type-def type-id='4bfa76a7' size-in-bits='64' id='28489ff7'/>
    <qualified-type-def type-id='28489ff7' const='yes' id='13fca0a4'/>
    <pointer-type-def type-id='13fca0a4' size-in-bits='64' id='04b0bf8a'/>
    <qualified-type-def type-id='bb9a01a6' const='yes' id='569d73f6'/>
    <pointer-type-def type-id='569d73f6' size-in-bits='64' id='35dd6354'/>
    <qualified-type-def type-id='9d184f78' const='yes' id='e561c308'/>
    <pointer-type-def type-id='e561c308' size-in-bits='64' id='3ae62e86'/>
    <qualified-type-def type-id='2a181a63' const='yes' id='8201f413'/>
    <pointer-type-def type-id='8201f413' size-in-bits='64' id='e21375bb'/>
    <qualified-type-def type-id='c2777055' const='yes' id='1a593505'/>
    <pointer-type-def type-id='1a593505' size-in-bits='64' id='a96eb8fd'/>
    <qualified-type-def type-id='70f987c2' const='yes' id='0a28fe72'/>
    <pointer-type-def type-id='0a28fe72' size-in-bits='64' id='56886488'/>
    <qualified-type-def type-id='d287bde8' const='yes' id='0cebcd78'/>
    <pointer-type-def type-id='0cebcd78' size-in-bits='64' id='a9343816'/>
    <qualified-type-def type-id='8d8207b9' const='yes' id='b3949ba9'/>
    <pointer-type-def type-id='b3949ba9' size-in-bits='64' id='35f0cf39'/>
    <qualified-type-def type-id='da855c11' const='yes' id='7936d8a1'/>
    <pointer-type-def type-id='7936d8a1' size-in-bits='64' id='5c56e2d1'/>
    <qualified-type-def type-id='5c56e2d1' const='yes' id='8649f72e'/>
    <pointer-type-def type-id='8649f72e' size-in-bits='64' id='6a6fdb4c'/>
    <qualified-type-def type-id='84eaa01e' const='yes' id='f45e56ee'/>
    <pointer-type-def type-id='f45e56ee' size-in-bits='64' id='7482968c'/>
    <qualified-type-def type-id='47073912' const='yes' id='e56903c2'/>
    <pointer-type-def type-id='e56903c2' size-in-bits='64' id='0c512638'/>
    <qualified-type-def type-id='860ecfa8' const='yes' id='d42bf458'/>
    <pointer-type-def type-id='d42bf458' size-in-bits='64' id='7331cf76'/>
    <qualified-type-def type-id='bb933a83' const='yes' id='f2c1c873'/>
    <pointer-type-def type-id='f2c1c873' size-in-bits='64' id='800e641b'/>
    <qualified-type-def type-id='1ebe252e' const='yes' id='f0fe3fbe'/>
    <pointer-type-def type-id='f0fe3fbe' size-in-bits='64' id='f43e15fc'/>
    <qualified-type-def type-id='123fc450' const='yes' id='dec22860'/>
    <pointer-type-def type-id='dec22860' size-in-bits='64' id='f5a56c7e'/>
    <qualified-type-def type-id='f5a56c7e' const='yes' id='44d78671'/>
    <pointer-type-def type-id='44d78671' size-in-bits='64' id='ba488141'/>
    <qualified-type-def type-id='0abf8e5d' const='yes' id='3af8cd8d'/>
    <pointer-type-def type-id='3af8cd8d' size-in-bits='64' id='7cabbde5'/>
    <qualified-type-def type-id='e9cf81a4' const='yes' id='f9f1a7d4'/>
    <pointer-type-def type-id='f9f1a7d4' size-in-bits='64' id='756b74da'/>
    <qualified-type-def type-id='12e1cac5' const='yes' id='4ab21d35'/>
    <pointer-type-def type-id='4ab21d35' size-in-bits='64' id='b563d7cd'/>
    <qualified-type-def type-id='d9f99833' const='yes' id='065b5b83'/>
    <pointer-type-def type-id='065b5b83' size-in-bits='64' id='aad14b0b'/>
    <qualified-type-def type-id='aad14b0b' const='yes' id='a62eff40'/>
    <pointer-type-def type-id='a62eff40' size-in-bits='64' id='05fc13de'/>
    <qualified-type-def type-id='752eae98' const='yes' id='4849b248'/>
    <pointer-type-def type-id='4849b248' size-in-bits='64' id='2e03d046'/>
    <qualified-type-def type-id='da465da0' const='yes' id='e75a3870'/>
    <pointer-type-def type-id='e75a3870' size-in-bits='64' id='8d06b5ae'/>
    <pointer-type-def type-id='b8d5bf27' size-in-bits='64' id='cdbecbbc'/>
    <pointer-type-def type-id='31901ef3' size-in-bits='64' id='50b1bdac'/>
    <pointer-type-def type-id='7cd5b12f' size-in-bits='64' id='844e0672'/>
    <pointer-type-def type-id='8dc4a525' size-in-bits='64' id='ff698bdc'/>
    <pointer-type-def type-id='46af45dd' size-in-bits='64' id='87b1aaca'/>
    <pointer-type-def type-id='0de95b86' size-in-bits='64' id='4d9d67d3'/>
    <pointer-type-def type-id='4d9d67d3' size-in-bits='64' id='27caacfb'/>
    <pointer-type-def type-id='feb7aaea' size-in-bits='64' id='23404c1d'/>
    <pointer-type-def type-id='f2e1886d' size-in-bits='64' id='7cb5bde4'/>
    <pointer-type-def type-id='82b907e2' size-in-bits='64' id='028176b7'/>
    <pointer-type-def type-id='771ffe57' size-in-bits='64' id='0769f0fc'/>
    <pointer-type-def type-id='bb109279' size-in-bits='64' id='827102d4'/>
    <pointer-type-def type-id='827102d4' size-in-bits='64' id='55e7b5da'/>
    <pointer-type-def type-id='7798be70' size-in-bits='64' id='b3e74ae9'/>
    <pointer-type-def type-id='cea9b103' size-in-bits='64' id='1aa864ae'/>
    <pointer-type-def type-id='1aa864ae' size-in-bits='64' id='7b163bcc'/>
    <pointer-type-def type-id='fc2750cd' size-in-bits='64' id='d025d6e8'/>
    <pointer-type-def type-id='61facb2b' size-in-bits='64' id='d5d27790'/>
    <pointer-type-def type-id='d5d27790' size-in-bits='64' id='545279ce'/>
    <pointer-type-def type-id='f07d05b4' size-in-bits='64' id='171db123'/>
    <pointer-type-def type-id='d287bde8' size-in-bits='64' id='2cc2bfdd'/>
    <pointer-type-def type-id='2cc2bfdd' size-in-bits='64' id='6d9431d5'/>
    <pointer-type-def type-id='14c90b34' size-in-bits='64' id='a5a96fc9'/>
    <pointer-type-def type-id='d6ac58f1' size-in-bits='64' id='81f2558e'/>
    <pointer-type-def type-id='e374110d' size-in-bits='64' id='8b666442'/>
    <pointer-type-def type-id='1f59df06' size-in-bits='64' id='47a0f0f3'/>
    <pointer-type-def type-id='47073912' size-in-bits='64' id='28e56705'/>
    <pointer-type-def type-id='28e56705' size-in-bits='64' id='90216efd'/>
    <pointer-type-def type-id='2fa2813a' size-in-bits='64' id='a7905513'/>
    <pointer-type-def type-id='a7905513' size-in-bits='64' id='013628bb'/>
    <pointer-type-def type-id='e9cf81a4' size-in-bits='64' id='4e76e75d'/>
    <pointer-type-def type-id='752eae98' size-in-bits='64' id='53bf9ab3'/>
    <pointer-type-def type-id='53bf9ab3' size-in-bits='64' id='6fa05edb'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='69334ffa' size-in-bits='64' id='eb1234e4'/>
    <pointer-type-def type-id='eeb12984' size-in-bits='64' id='5a9506ce'/>
    <pointer-type-def type-id='31d00b5e' size-in-bits='64' id='eb698220'/>
    <pointer-type-def type-id='e8edd9f6' size-in-bits='64' id='9a733e40'/>
    <pointer-type-def type-id='d61b50b1' size-in-bits='64' id='7e98f945'/>
    <pointer-type-def type-id='68aa3117' size-in-bits='64' id='6187c603'/>
    <pointer-type-def type-id='42fa79f4' size-in-bits='64' id='fc6baa5e'/>
    <pointer-type-def type-id='4fc30a16' size-in-bits='64' id='924519b8'/>
    <pointer-type-def type-id='63276e32' size-in-bits='64' id='fc2a7cd4'/>
    <pointer-type-def type-id='1bd99aa0' size-in-bits='64' id='562301aa'/>
    <pointer-type-def type-id='4851418f' size-in-bits='64' id='08670fb3'/>
    <pointer-type-def type-id='cdcdbdec' size-in-bits='64' id='a8cc56a6'/>
    <pointer-type-def type-id='7e59ecf6' size-in-bits='64' id='fce3ad18'/>
    <pointer-type-def type-id='8a4f4b22' size-in-bits='64' id='84010fb4'/>
    <pointer-type-def type-id='217e37a6' size-in-bits='64' id='0d031600'/>
    <pointer-type-def type-id='2e21a738' size-in-bits='64' id='84f2ff1a'/>
    <pointer-type-def type-id='e2496133' size-in-bits='64' id='4fc2a057'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='00c2c39b' size-in-bits='64' id='f23743a7'/>
    <pointer-type-def type-id='b469976e' size-in-bits='64' id='0d3caf00'/>
    <class-decl name='impel_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='ba06b4a8'/>
    <class-decl name='impel_replay' is-struct='yes' visibility='default' is-declaration-only='yes' id='6e310122'/>
    <class-decl name='impel_snapshot' is-struct='yes' visibility='default' is-declaration-only='yes' id='fcaadbfd'/>
    <class-decl name='impel_stock' is-struct='yes' visibility='default' is-declaration-only='yes' id='015935e5'/>
    <class-decl name='impel_timers' is-struct='yes' visibility='default' is-declaration-only='yes' id='9c7442d3'/>
    <class-decl name='impel_world' is-struct='yes' visibility='default' is-declaration-only='yes' id='9cc1b023'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='impel_act_is_running' mangled-name='impel_act_is_running' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_act_is_running'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='100b3260'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='impel_act_is_same' mangled-name='impel_act_is_same' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_act_is_same'>
      <parameter type-id='100b3260'/>
      <parameter type-id='100b3260'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='impel_agent_is_alive' mangled-name='impel_agent_is_alive' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_agent_is_alive'>
      <parameter type-id='2e03d046'/>
      <parameter type-id='31901ef3'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='impel_agent_is_same' mangled-name='impel_agent_is_same' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_agent_is_same'>
      <parameter type-id='31901ef3'/>
      <parameter type-id='31901ef3'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='impel_event_field' mangled-name='impel_event_field' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_event_field'>
      <parameter type-id='2e03d046'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='4e76e75d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='impel_group_is_same' mangled-name='impel_group_is_same' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_group_is_same'>
      <parameter type-id='46af45dd'/>
      <parameter type-id='46af45dd'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='impel_program_is_same' mangled-name='impel_program_is_same' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_program_is_same'>
      <parameter type-id='7798be70'/>
      <parameter type-id='7798be70'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='impel_last_error' mangled-name='impel_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_last_error'>
      <parameter type-id='53bf9ab3'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='impel_program_entity' mangled-name='impel_program_entity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_program_entity'>
      <parameter type-id='2e03d046'/>
      <parameter type-id='7798be70'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='impel_status_text' mangled-name='impel_status_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_status_text'>
      <parameter type-id='62177db6'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='impel_version' mangled-name='impel_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_version'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='impel_world_allocator' mangled-name='impel_world_allocator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_world_allocator'>
      <parameter type-id='2e03d046'/>
      <return type-id='bd549631'/>
    </function-decl>
    <function-decl name='impel_queue_poll' mangled-name='impel_queue_poll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_queue_poll'>
      <parameter type-id='1aa864ae'/>
      <return type-id='7078afed'/>
    </function-decl>
    <function-decl name='impel_tick_backlog' mangled-name='impel_tick_backlog' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_tick_backlog'>
      <parameter type-id='2e03d046'/>
      <return type-id='263ff467'/>
    </function-decl>
    <function-decl name='impel_agent_memory' mangled-name='impel_agent_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_agent_memory'>
      <parameter type-id='31901ef3'/>
      <return type-id='f2e1886d'/>
    </function-decl>
    <function-decl name='impel_group_memory' mangled-name='impel_group_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_group_memory'>
      <parameter type-id='46af45dd'/>
      <return type-id='f2e1886d'/>
    </function-decl>
    <function-decl name='impel_stock_adopt' mangled-name='impel_stock_adopt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_stock_adopt'>
      <parameter type-id='28e56705'/>
      <parameter type-id='1dcf8e26'/>
      <parameter type-id='0c512638'/>
      <parameter type-id='100b3260'/>
      <return type-id='55e0132a'/>
    </function-decl>
    <function-decl name='impel_ability_invoke' mangled-name='impel_ability_invoke' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_ability_invoke'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='71da33c9'/>
      <parameter type-id='ff698bdc'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_act_finish' mangled-name='impel_act_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_act_finish'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='100b3260'/>
      <parameter type-id='e820cd78'/>
      <parameter type-id='310913ba'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_agent_abilities' mangled-name='impel_agent_abilities' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_agent_abilities'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='cdbecbbc'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_agent_destroy' mangled-name='impel_agent_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_agent_destroy'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_agent_set_group' mangled-name='impel_agent_set_group' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_agent_set_group'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='46af45dd'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_agent_set_interval' mangled-name='impel_agent_set_interval' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_agent_set_interval'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='3e1ab78d'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_agent_set_paused' mangled-name='impel_agent_set_paused' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_agent_set_paused'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='c894953d'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_agent_states' mangled-name='impel_agent_states' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_agent_states'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='47a0f0f3'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_bind_actuator' mangled-name='impel_bind_actuator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bind_actuator'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='86aac3ff'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_bind_array' mangled-name='impel_bind_array' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bind_array'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='e44ab433'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_bind_function' mangled-name='impel_bind_function' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bind_function'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='ceae732a'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_bind_logged' mangled-name='impel_bind_logged' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bind_logged'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='86aac3ff'/>
      <parameter type-id='0769f0fc'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_bind_periodic' mangled-name='impel_bind_periodic' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bind_periodic'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='56886488'/>
      <parameter type-id='3e1ab78d'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_bind_queue' mangled-name='impel_bind_queue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bind_queue'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='f41b49fd'/>
      <parameter type-id='7b163bcc'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_bind_radius' mangled-name='impel_bind_radius' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bind_radius'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='e44ab433'/>
      <parameter type-id='88c9f3e8'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_bind_sensor' mangled-name='impel_bind_sensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bind_sensor'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='56886488'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_bind_stock' mangled-name='impel_bind_stock' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bind_stock'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='0769f0fc'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='90216efd'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_bind_timed' mangled-name='impel_bind_timed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bind_timed'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='7cabbde5'/>
      <parameter type-id='013628bb'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_call_fail' mangled-name='impel_call_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_call_fail'>
      <parameter type-id='855a7ea2'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_call_return' mangled-name='impel_call_return' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_call_return'>
      <parameter type-id='855a7ea2'/>
      <parameter type-id='b563d7cd'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_flight_start' mangled-name='impel_flight_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_flight_start'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='96e44818'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_flight_stop' mangled-name='impel_flight_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_flight_stop'>
      <parameter type-id='53bf9ab3'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_flight_write' mangled-name='impel_flight_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_flight_write'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_flight_write_later' mangled-name='impel_flight_write_later' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_flight_write_later'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_goal_cancel' mangled-name='impel_goal_cancel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_goal_cancel'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='8dc4a525'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_goal_start' mangled-name='impel_goal_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_goal_start'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='71da33c9'/>
      <parameter type-id='ff698bdc'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_group_create' mangled-name='impel_group_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_group_create'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='87b1aaca'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_group_destroy' mangled-name='impel_group_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_group_destroy'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='46af45dd'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_group_set_commander' mangled-name='impel_group_set_commander' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_group_set_commander'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='46af45dd'/>
      <parameter type-id='31901ef3'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_inspect' mangled-name='impel_inspect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_inspect'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='27caacfb'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_inspect_memory' mangled-name='impel_inspect_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_inspect_memory'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='f2e1886d'/>
      <parameter type-id='27caacfb'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_keep_reasons' mangled-name='impel_keep_reasons' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_keep_reasons'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='c894953d'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_layout_create' mangled-name='impel_layout_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_layout_create'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='c66d1fb8'/>
      <parameter type-id='23404c1d'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_layout_destroy' mangled-name='impel_layout_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_layout_destroy'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='feb7aaea'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_load' mangled-name='impel_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_load'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='35f0cf39'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b3e74ae9'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_load_file' mangled-name='impel_load_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_load_file'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_load_table' mangled-name='impel_load_table' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_load_table'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='7331cf76'/>
      <parameter type-id='b3e74ae9'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_memory_destroy' mangled-name='impel_memory_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_memory_destroy'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='f2e1886d'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_memory_open' mangled-name='impel_memory_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_memory_open'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7cb5bde4'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_on_reload' mangled-name='impel_on_reload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_on_reload'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='d025d6e8'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_on_rest' mangled-name='impel_on_rest' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_on_rest'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='0d031600'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_on_state' mangled-name='impel_on_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_on_state'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='8b666442'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_patch_apply' mangled-name='impel_patch_apply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_patch_apply'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='d25dff60'/>
      <parameter type-id='028176b7'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_patch_revert' mangled-name='impel_patch_revert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_patch_revert'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='82b907e2'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_profile_read' mangled-name='impel_profile_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_profile_read'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='55e7b5da'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_profile_start' mangled-name='impel_profile_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_profile_start'>
      <parameter type-id='53bf9ab3'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_profile_stop' mangled-name='impel_profile_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_profile_stop'>
      <parameter type-id='53bf9ab3'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_record_start' mangled-name='impel_record_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_record_start'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_record_stop' mangled-name='impel_record_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_record_stop'>
      <parameter type-id='53bf9ab3'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_reload' mangled-name='impel_reload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_reload'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='7798be70'/>
      <parameter type-id='35f0cf39'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_reload_watched' mangled-name='impel_reload_watched' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_reload_watched'>
      <parameter type-id='53bf9ab3'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_replay_open' mangled-name='impel_replay_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_replay_open'>
      <parameter type-id='c708d4a5'/>
      <parameter type-id='545279ce'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_replay_step' mangled-name='impel_replay_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_replay_step'>
      <parameter type-id='d5d27790'/>
      <parameter type-id='f2a217e1'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_report' mangled-name='impel_report' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_report'>
      <parameter type-id='a96eb8fd'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_report_unchanged' mangled-name='impel_report_unchanged' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_report_unchanged'>
      <parameter type-id='a96eb8fd'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_restore' mangled-name='impel_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_restore'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='35dd6354'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_rollback' mangled-name='impel_rollback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_rollback'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='a9343816'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_save' mangled-name='impel_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_save'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='e21375bb'/>
      <parameter type-id='844e0672'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_save_file' mangled-name='impel_save_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_save_file'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='e21375bb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_send' mangled-name='impel_send' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_send'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b563d7cd'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_send_text' mangled-name='impel_send_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_send_text'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_set_error' mangled-name='impel_set_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_set_error'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='62177db6'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_set_tick_budget' mangled-name='impel_set_tick_budget' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_set_tick_budget'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='8f92235e'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_snapshot_create' mangled-name='impel_snapshot_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_snapshot_create'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='6d9431d5'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_snapshot_take' mangled-name='impel_snapshot_take' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_snapshot_take'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='2cc2bfdd'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_spawn' mangled-name='impel_spawn' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_spawn'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='65fd4dcf'/>
      <parameter type-id='50b1bdac'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_stock_update' mangled-name='impel_stock_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_stock_update'>
      <parameter type-id='28e56705'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_sync' mangled-name='impel_sync' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_sync'>
      <parameter type-id='53bf9ab3'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_tick' mangled-name='impel_tick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_tick'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='3e1ab78d'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_timers_update' mangled-name='impel_timers_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_timers_update'>
      <parameter type-id='a7905513'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_unbind_actuator' mangled-name='impel_unbind_actuator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_unbind_actuator'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_unbind_function' mangled-name='impel_unbind_function' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_unbind_function'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_unbind_sensor' mangled-name='impel_unbind_sensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_unbind_sensor'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='80f4b756'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_unload' mangled-name='impel_unload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_unload'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='7798be70'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_watch' mangled-name='impel_watch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_watch'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='7798be70'/>
      <parameter type-id='c894953d'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_why' mangled-name='impel_why' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_why'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='31901ef3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7d3cd834'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_wme_add' mangled-name='impel_wme_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_wme_add'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='f2e1886d'/>
      <parameter type-id='feb7aaea'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_wme_clear' mangled-name='impel_wme_clear' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_wme_clear'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='f2e1886d'/>
      <parameter type-id='feb7aaea'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_wme_put' mangled-name='impel_wme_put' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_wme_put'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='f2e1886d'/>
      <parameter type-id='feb7aaea'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_wme_remove' mangled-name='impel_wme_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_wme_remove'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='f2e1886d'/>
      <parameter type-id='feb7aaea'/>
      <parameter type-id='12e1cac5'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_world_create' mangled-name='impel_world_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_world_create'>
      <parameter type-id='8d06b5ae'/>
      <parameter type-id='6fa05edb'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_world_destroy' mangled-name='impel_world_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_world_destroy'>
      <parameter type-id='53bf9ab3'/>
      <return type-id='62177db6'/>
    </function-decl>
    <function-decl name='impel_idle_time' mangled-name='impel_idle_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_idle_time'>
      <parameter type-id='53bf9ab3'/>
      <return type-id='3e1ab78d'/>
    </function-decl>
    <function-decl name='impel_now' mangled-name='impel_now' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_now'>
      <parameter type-id='2e03d046'/>
      <return type-id='3e1ab78d'/>
    </function-decl>
    <function-decl name='impel_agent_value' mangled-name='impel_agent_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_agent_value'>
      <parameter type-id='31901ef3'/>
      <return type-id='12e1cac5'/>
    </function-decl>
    <function-decl name='impel_bool' mangled-name='impel_bool' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bool'>
      <parameter type-id='c894953d'/>
      <return type-id='12e1cac5'/>
    </function-decl>
    <function-decl name='impel_double' mangled-name='impel_double' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_double'>
      <parameter type-id='a0eb0f08'/>
      <return type-id='12e1cac5'/>
    </function-decl>
    <function-decl name='impel_float' mangled-name='impel_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_float'>
      <parameter type-id='a6c45d85'/>
      <return type-id='12e1cac5'/>
    </function-decl>
    <function-decl name='impel_handle_value' mangled-name='impel_handle_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_handle_value'>
      <parameter type-id='a6769462'/>
      <return type-id='12e1cac5'/>
    </function-decl>
    <function-decl name='impel_int' mangled-name='impel_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_int'>
      <parameter type-id='3ff5601b'/>
      <return type-id='12e1cac5'/>
    </function-decl>
    <function-decl name='impel_long' mangled-name='impel_long' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_long'>
      <parameter type-id='9da381c4'/>
      <return type-id='12e1cac5'/>
    </function-decl>
    <function-decl name='impel_string' mangled-name='impel_string' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_string'>
      <parameter type-id='80f4b756'/>
      <return type-id='12e1cac5'/>
    </function-decl>
    <function-decl name='impel_replay_world' mangled-name='impel_replay_world' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_replay_world'>
      <parameter type-id='443b57a3'/>
      <return type-id='53bf9ab3'/>
    </function-decl>
    <function-decl name='impel_flight_size' mangled-name='impel_flight_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_flight_size'>
      <parameter type-id='53bf9ab3'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='impel_snapshot_size' mangled-name='impel_snapshot_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_snapshot_size'>
      <parameter type-id='a9343816'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='impel_stock_pending' mangled-name='impel_stock_pending' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_stock_pending'>
      <parameter type-id='0c512638'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='impel_value_format' mangled-name='impel_value_format' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_value_format'>
      <parameter type-id='b563d7cd'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='impel_bytes_free' mangled-name='impel_bytes_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_bytes_free'>
      <parameter type-id='844e0672'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='impel_inspection_free' mangled-name='impel_inspection_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_inspection_free'>
      <parameter type-id='4d9d67d3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='impel_profile_free' mangled-name='impel_profile_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_profile_free'>
      <parameter type-id='827102d4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='impel_replay_close' mangled-name='impel_replay_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_replay_close'>
      <parameter type-id='d5d27790'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='impel_snapshot_destroy' mangled-name='impel_snapshot_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='impel_snapshot_destroy'>
      <parameter type-id='2cc2bfdd'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='ba1eaef2'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='5d2ad074'>
      <parameter type-id='a96eb8fd'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='eeb12984'>
      <parameter type-id='1dcf8e26'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='e820cd78'/>
    </function-type>
    <function-type size-in-bits='64' id='31d00b5e'>
      <parameter type-id='1dcf8e26'/>
      <parameter type-id='100b3260'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='55e0132a'/>
    </function-type>
    <function-type size-in-bits='64' id='e8edd9f6'>
      <parameter type-id='1dcf8e26'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='3e1ab78d'/>
    </function-type>
    <function-type size-in-bits='64' id='69334ffa'>
      <parameter type-id='a6769462'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='a6769462'/>
    </function-type>
    <function-type size-in-bits='64' id='2e21a738'>
      <parameter type-id='31901ef3'/>
      <parameter type-id='50b1bdac'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e2496133'>
      <parameter type-id='46af45dd'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='87b1aaca'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d61b50b1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b3738d83'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='68aa3117'>
      <parameter type-id='855a7ea2'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='42fa79f4'>
      <parameter type-id='3b049fa5'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='4fc30a16'>
      <parameter type-id='75661063'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='fdb54a83'>
      <parameter type-id='00ba6f9e'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='63276e32'>
      <parameter type-id='28489ff7'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='1bd99aa0'>
      <parameter type-id='a96eb8fd'/>
      <parameter type-id='a5a96fc9'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='4851418f'>
      <parameter type-id='a96eb8fd'/>
      <parameter type-id='81f2558e'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='cdcdbdec'>
      <parameter type-id='a96eb8fd'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c9a0135d'>
      <parameter type-id='7482968c'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7e59ecf6'>
      <parameter type-id='171db123'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='8a4f4b22'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='227aa81d'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='217e37a6'>
      <parameter type-id='53bf9ab3'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='00c2c39b'>
      <parameter type-id='3ae62e86'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='b469976e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
